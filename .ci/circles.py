"""Fails if modules import each other in a circle, counting the imports that are only for types."""

import graphlib
import sys

import grimp

graph = grimp.build_graph("ichigo", cache_dir=None)
imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
try:
    graphlib.TopologicalSorter(imports).prepare()
except graphlib.CycleError as error:
    sys.exit("These import each other in a circle: " + " <- ".join(error.args[1]))
print(f"There is no circle among {len(imports)} modules.")
