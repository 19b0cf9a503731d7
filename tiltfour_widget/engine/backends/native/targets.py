"""The systems and processors for which an object file is shipped."""

from collections.abc import Container
from pathlib import Path
from typing import NamedTuple

OBJECTS = Path(__file__).with_name("objects")

_SYSTEMS = {  # by `sys.platform`. llvmlite loads ELF files on Windows too.
    "linux": "unknown-linux-gnu",
    "win32": "pc-windows-msvc-elf",
    "darwin": "apple-macosx11",
}
_V2 = ("cx16", "popcnt", "sahf", "sse3", "sse4.1", "sse4.2", "ssse3")
_V3 = (*_V2, "avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave")
_V4 = (*_V3, "avx512bw", "avx512cd", "avx512dq", "avx512f", "avx512vl")


class Processor(NamedTuple):
    name: str
    architecture: str
    model: str  # LLVM's name
    features: tuple[str, ...]  # all that the model's code may use


class Target(NamedTuple):
    system: str
    processor: Processor

    @property
    def triple(self) -> str:
        return f"{self.processor.architecture}-{_SYSTEMS[self.system]}"

    @property
    def file(self) -> Path:
        return OBJECTS / f"{self.system}-{self.processor.name}.o"


_PROCESSORS = (  # the fastest first
    Processor("avx512", "x86_64", "x86-64-v4", _V4),
    Processor("avx2", "x86_64", "x86-64-v3", _V3),
    Processor("sse4", "x86_64", "x86-64-v2", _V2),
    Processor("arm", "aarch64", "generic", ()),
)
TARGETS = tuple(Target(system, processor) for system in _SYSTEMS for processor in _PROCESSORS)


def fitting(system: str, architecture: str, features: Container[str]) -> list[Target]:
    """The fastest first."""
    return [
        target
        for target in TARGETS
        if (target.system, target.processor.architecture) == (system, architecture)
        and all(each in features for each in target.processor.features)
    ]
