import os

from ichigo.host.quiet import no_stderr


def test_what_a_c_library_writes_is_dropped_only_meanwhile(capfd):
    with no_stderr():
        os.write(2, b"noise")
    os.write(2, b"ours")
    assert capfd.readouterr().err == "ours"
