"""What a framework offers here. Finding that out takes seconds, so the answer is kept until something changes."""

import contextlib
import hashlib
import json
import os
import platform
import sys
from pathlib import Path
from typing import Any

from .backend import Backend
from .framework import Framework
from .protocol import PACKAGES_FOLDER, VERSION, Json
from .system import Settings, is_exclusive

_VARIABLES = ("CUDA_VISIBLE_DEVICES", "JAX_PLATFORMS", "LD_LIBRARY_PATH", "TF_ENABLE_ONEDNN_OPTS")


def description_of(backend: Backend[Any], framework: Framework) -> Json:
    found = framework.describe()
    gpus = [{"id": f"gpu:{number}", "name": gpu, "can_evict_caches": False} for number, gpu in enumerate(found["gpus"])]
    return {
        "protocol": VERSION,
        "name": backend.name,
        "version": found["version"],
        "devices": [{"id": "cpu"}, *gpus],
        "modes": framework.modes,
        "dtypes": [each for each in backend.data_types if gpus or each != "tf32"],
        "can_evict_caches": True,
        "can_profile": True,
        **backend.abilities,
        "keeps_memory": True,
        "properties": {
            **backend.properties(),
            "python": platform.python_version(),
            "denormals": "flushed to zero",
            **({"tf32": "off in f32"} if gpus else {}),
            **found["properties"],
        },
    }


def _fingerprint() -> str:
    """Installing or removing a package changes its folder's time, and a new driver or GPU takes a new boot."""
    files = [Path(sys.executable), *map(Path, sys.path), *sorted(PACKAGES_FOLDER.glob("*/*.py"))]
    boot = Path("/proc/sys/kernel/random/boot_id")
    has_gpus = Path("/proc/driver/nvidia").exists()
    facts = [
        [(str(file), file.stat().st_mtime_ns) for file in files if file.exists()],
        [os.environ.get(variable) for variable in _VARIABLES],
        [platform.node(), boot.read_text() if has_gpus and boot.exists() else ""],
    ]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()


def offer_of(backend: Backend[Any], cache_folder: str) -> Json:
    """A GPU's mode is asked for each time, since a cluster may set it for each job."""
    description = _cached_description(backend, cache_folder)
    for number, gpu in enumerate(description["devices"][1:]):
        gpu["exclusive"] = is_exclusive(number)
    return description


def _cached_description(backend: Backend[Any], cache_folder: str) -> Json:
    """A failure is never kept, so that whoever mends its cause sees that at once."""
    if not cache_folder:
        return description_of(backend, backend.load(Settings()))
    file = Path(cache_folder) / f"{backend.name}-{hashlib.sha256(os.fsencode(sys.executable)).hexdigest()[:16]}.json"
    fingerprint = _fingerprint()
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        return dict(json.loads(file.read_text())[fingerprint])
    description = description_of(backend, backend.load(Settings()))
    with contextlib.suppress(OSError):
        file.write_text(json.dumps({fingerprint: description}))
    return description
