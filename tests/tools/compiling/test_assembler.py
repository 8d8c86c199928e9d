"""The encodings, held to capstone's disassembler."""

import re
from itertools import product

import pytest

from ichigo.tools.compiling.assembler import CONDITIONS, FORMS, TooFar, assemble, rows_of

capstone = pytest.importorskip("capstone")


def disassembled(code):
    """In our own spelling, where that differs."""
    reader = capstone.Cs(capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS)
    rows = []
    for _, _, name, operands in reader.disasm_lite(code, 0):
        row = re.sub("0x[0-9a-f]+", lambda it: str(int(it[0], 16)), f"{name} {operands}")
        row = re.sub(r"rsbs (r., r.), #0", r"negs \1", row)
        row = re.sub(r"muls (r.), (r.), \1", r"muls \1, \2", row)
        rows.append(re.sub(r"(..rh r., \[r.)\]", r"\1, #0]", row))
    return rows


@pytest.mark.parametrize("form", FORMS)
def test_every_form_with_every_operand(form):
    template = re.sub(r"\br\b|#", r"\g<0>{}", form)
    values = [range(0, it.unit << it.width, it.unit) for it in FORMS[form][1]]
    rows = [template.format(*it) for it in product(*values)]
    rows = [it for it in rows if not re.match("[al]s[lr]s.*#0", it)]  # those mean something else
    assert disassembled(assemble(rows).content) == rows


@pytest.mark.parametrize(
    "row",
    ["push {r0}", "push {lr}", "push {r2, r4, r5, r6, r7, lr}", "pop {r1, r3}", "pop {r7, pc}"],
)
def test_lists(row):
    assert disassembled(assemble([row]).content) == [row]


@pytest.mark.parametrize("name", ["b", "bl", *(f"b{it}" for it in CONDITIONS)])
@pytest.mark.parametrize("gap", [0, 1, 125, 126, 127, 128, 129, 1000])
@pytest.mark.parametrize("is_forward", [True, False])
def test_a_branch_reaches_its_label(name, gap, is_forward):
    rows = [f"{name} there", *["bx lr"] * gap, "there:"]
    code = assemble(rows if is_forward else rows[::-1])
    found = [it for it in disassembled(code.content) if it != "bx lr"]
    goal = code.labels["there"]
    assert goal == (len(code.content) if is_forward else 0)
    if name in ("b", "bl") or gap <= (128 if is_forward else 126):
        assert found == [f"{name} #{goal}"]
    else:
        pairs = dict(eq="ne", hs="lo", mi="pl", vs="vc", hi="ls", ge="lt", gt="le")  # noqa: C408
        opposite = (pairs | {b: a for a, b in pairs.items()})[name[1:]]
        assert found == [f"b{opposite} #{4 if is_forward else 2 * gap + 4}", f"b #{goal}"]


@pytest.mark.parametrize("row", ["movs r0, #256", "movs r8, #1", "ldrh r0, [r7, #3]"])
def test_an_operand_that_does_not_fit_is_refused(row):
    with pytest.raises(ValueError, match="does not fit"):
        assemble([row])


def test_a_branch_out_of_reach_is_refused():
    with pytest.raises(TooFar):
        assemble(rows_of("b end;" + "bx lr;" * 1025 + "end:"))
