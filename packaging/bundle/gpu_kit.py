"""Writes the kit that checks a GPU machine without Qt or a network: gpu_kit.py BUILD ENVIRONMENT ARCHIVE.

The programs come from the BUILD folder, and their libraries from the conda ENVIRONMENT that they were built in. Keras
comes from the one whose Python runs this.
"""

import importlib.util
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from bundle import HERE, TOOLS, Bundle, Environment, patchelf

MOST_BYTES = 60_000_000
#: None of these is compiled for the processor that builds it.
PROGRAMS = ["layerbench", *(f"layerbench-worker-{name}" for name in ["cuda", "reference", "keras", "pytorch"])]
#: Keras, and what it imports that a machine with only a framework may lack.
PYTHON_PACKAGES = ["keras", "namex", "optree", "absl", "rich", "ml_dtypes", "packaging", "typing_extensions"]


def add_python_package(bundle: Bundle, tools: Environment, name: str) -> None:
    """Each gets a folder of its own, so that it can go on Python's path alone."""
    spec = importlib.util.find_spec(name)
    if not spec or not spec.origin:
        sys.exit(f"{TOOLS} has no {name}.")
    origin = Path(spec.origin).resolve()
    source = origin.parent if spec.submodule_search_locations else origin
    bundle.used.add(tools.owners[str(origin.relative_to(tools.prefix))])
    folder = bundle.tree / "python" / name
    if source.is_dir():
        shutil.copytree(source, folder / source.name, ignore=shutil.ignore_patterns("__pycache__", "*_test.py"))
    else:
        folder.mkdir(parents=True)
        shutil.copy(source, folder)
    if any(folder.rglob("*.so")):  # they may need a later C++ library than the machine has
        for library in ("libstdc++.so.6", "libgcc_s.so.1"):
            (folder / library).symlink_to(f"../../lib/{library}")


def nvidia_libraries_of(worker: Path) -> list[str]:
    """With the run-time compiler, which cuDNN loads later, and the driver."""
    needed = [name for name in patchelf("--print-needed", worker).split() if name.startswith("libcu")]
    return [*needed, *(name.replace("cudart", "nvrtc") for name in needed if "cudart" in name), "libcuda.so.1"]


def fill(tree: Path, build: Path, libraries: Environment) -> None:
    strip = next(libraries.prefix.glob("bin/*-strip"))
    (tree / "bin").mkdir(parents=True)
    for name in PROGRAMS:
        if not (build / "bin" / name).exists():
            sys.exit(f"{name} was not built. The CUDA worker needs the CUDA toolkit and cuDNN 9.")
        if (program := Path(shutil.copy(build / "bin" / name, tree / "bin"))).read_bytes().startswith(b"\x7fELF"):
            subprocess.run([strip, program], check=True)
    shutil.copytree(build / "share/layerbench", tree / "share/layerbench", ignore=shutil.ignore_patterns("__pycache__"))
    for file in ["../gpu-check/run.sh", "../../LICENSE"]:
        shutil.copy(HERE / file, tree)
    (tree / "nvidia-libraries.txt").write_text(
        "\n".join(nvidia_libraries_of(tree / "bin/layerbench-worker-cuda")) + "\n"
    )

    bundle, tools = Bundle(tree), Environment(TOOLS)
    bundle.add_programs(libraries)
    subprocess.run([strip, "--strip-debug", tree / "lib/libstdc++.so.6"], check=True)  # nine tenths of it
    for name in PYTHON_PACKAGES:
        add_python_package(bundle, tools, name)
    bundle.add_licences(tools)


def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def main(build: str, prefix: str, archive: str) -> None:
    with tempfile.TemporaryDirectory() as stage:
        tree, draft = Path(stage, "layerbench-gpu-check"), Path(stage, "draft")
        fill(tree, Path(build), Environment(Path(prefix)))
        with tarfile.open(draft, "w:gz", compresslevel=6) as packed:
            packed.add(tree, tree.name, filter=without_owner)
        if (size := draft.stat().st_size) >= MOST_BYTES:
            sys.exit(f"The kit has {size} bytes, and must have fewer than {MOST_BYTES}.")
        Path(archive).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(draft, archive)
    print(archive)


if __name__ == "__main__":
    main(*sys.argv[1:])
