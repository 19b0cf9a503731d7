"""What runs the compiled kernels, natively or as WebAssembly, and what builds them."""

from ...support.host import IN_BROWSER
from .backend import Backend

DEFAULT_BACKEND: Backend

if IN_BROWSER:
    from .wasm.backend import WasmBackend

    DEFAULT_BACKEND = WasmBackend()
else:
    from .native.backend import NativeBackend

    DEFAULT_BACKEND = NativeBackend()
