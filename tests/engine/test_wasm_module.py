"""The shipped WebAssembly module and its builder. `in_browser/test_engine.py` runs the module."""

from tiltfour_widget.engine.wasm.module_file import BUILD_COMMAND, MODULE, sources_section


def test_the_module_was_built_from_these_sources():
    is_fresh = MODULE.read_bytes().endswith(sources_section())
    assert is_fresh, f"{MODULE.name} is older than the kernels' sources: run `{BUILD_COMMAND}`"
