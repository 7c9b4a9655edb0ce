"""Makes an installed LayerBench relocatable: bundle.py TREE ENVIRONMENT.

It adds the libraries, Qt plugins and fonts that the programs need, with their licences. The libraries come from the
conda ENVIRONMENT that the programs were built in, and the fonts from the one whose Python runs this.
"""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
TOOLS = Path(sys.prefix)
QT_PLUGINS = [
    "platforms/libqxcb.so",
    "platforms/libqwayland.so",
    "platforms/libqoffscreen.so",
    "wayland-shell-integration/libxdg-shell.so",
    "wayland-decoration-client/libbradient.so",
    "platformthemes/libqxdgdesktopportal.so",
    "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
    "platforminputcontexts/libibusplatforminputcontextplugin.so",
    "iconengines/libqsvgicon.so",
    "imageformats/libqsvg.so",
]
FONTS = ["DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf"]
COMPILED_IN = ["eigen", "nlohmann_json"]
# No header of the worker names it, since the user may choose another build.
OPENED_BY = {"layerbench-worker-onnxruntime": ["libonnxruntime.so.1"]}
LICENCE_HOLDERS = {"libfreetype6": "freetype"}
FOUND_AT_RUN_TIME = re.compile(r"(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|mvec|util|cudart|cublasLt|cudnn))\.so")


@dataclass(frozen=True, order=True)
class Package:
    name: str
    version: str
    licence: str
    folder: Path  # as it was unpacked, where no file holds the environment's path


class Environment:
    """The packages of a conda environment."""

    def __init__(self, prefix: Path) -> None:
        self.prefix = prefix.resolve()
        self.packages: dict[str, Package] = {}
        self.owners: dict[str, Package] = {}
        for path in prefix.glob("conda-meta/*.json"):
            record = json.loads(path.read_text())
            package = Package(record["name"], record["version"], record["license"], Path(record["link"]["source"]))
            self.packages[package.name] = package
            self.owners.update(dict.fromkeys(record["files"], package))


class Bundle:
    def __init__(self, tree: Path) -> None:
        self.tree = tree
        self.used: set[Package] = set()

    def original_of(self, environment: Environment, file: str) -> Path:
        target = str((environment.prefix / file).resolve().relative_to(environment.prefix))
        if target not in environment.owners:
            sys.exit(f"No package in {environment.prefix} has {file}.")
        package = environment.owners[target]
        if not (package.folder / target).exists():
            sys.exit(f"The package cache no longer has {package.name}. Delete {environment.prefix}, and try again.")
        self.used.add(package)
        return package.folder / target

    def copy(self, environment: Environment, file: str, folder: str = "") -> Path:
        destination = self.tree / folder / file
        destination.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(self.original_of(environment, file), destination)
        return destination

    def add_libraries_of(self, binary: Path, environment: Environment) -> None:
        for name in patchelf("--print-needed", binary).split():
            if not FOUND_AT_RUN_TIME.match(name) and not (self.tree / "lib" / name).exists():
                self.add_libraries_of(self.copy(environment, f"lib/{name}"), environment)

    def add_programs(self, environment: Environment) -> None:
        for program in self.tree.glob("bin/layerbench*"):
            if not program.read_bytes().startswith(b"\x7fELF"):
                continue
            self.add_libraries_of(program, environment)
            for name in OPENED_BY.get(program.name, []):
                self.add_libraries_of(self.copy(environment, f"lib/{name}"), environment)
            # LD_LIBRARY_PATH may choose NVIDIA's libraries, but must not replace our Qt.
            if program.name.endswith("-cuda"):
                patchelf("--set-rpath", "$ORIGIN/../lib:/usr/local/cuda/lib64", program)
            else:
                patchelf("--force-rpath", "--set-rpath", "$ORIGIN/../lib", program)
        self.used.update(environment.packages[name] for name in COMPILED_IN)

    def add_qt_data(self, environment: Environment, languages: list[str]) -> None:
        for plugin in QT_PLUGINS:
            self.add_libraries_of(self.copy(environment, f"lib/qt6/plugins/{plugin}"), environment)
        for language in languages:
            self.copy(environment, f"share/qt6/translations/qtbase_{language}.qm")
        settings = "[Paths]\nPrefix = ..\nPlugins = lib/qt6/plugins\nTranslations = share/qt6/translations\n"
        (self.tree / "bin/qt.conf").write_text(settings)

    def add_fonts(self, environment: Environment) -> None:
        share = self.tree / "share/layerbench"
        shutil.copy(HERE / "fonts.conf", share)
        for font in FONTS:
            self.copy(environment, f"fonts/{font}", "share/layerbench")
        # The whole of a Chinese font would be a quarter of the package, so it keeps the commonest 3,755 characters.
        rows = (bytes([row, cell]) for row in [0xA1, 0xA3, *range(0xB0, 0xD8)] for cell in range(0xA1, 0xFF))
        text = "".join(each.decode("gb2312", "ignore") for each in rows)
        text += (HERE / "../../translations/layerbench_zh_CN.ts").read_text(encoding="utf-8")
        whole = self.original_of(environment, "fonts/NotoSansCJKsc-VF.ttf")
        subset = [f"{TOOLS}/bin/pyftsubset", str(whole), "--text-file=/dev/stdin", "--name-IDs=*", "--layout-features="]
        subprocess.run([*subset, f"--output-file={share}/fonts/NotoSansCJKsc.ttf"], input=text.encode(), check=True)

    def add_licences(self, tools: Environment) -> None:
        folder = self.tree / "share/doc/layerbench/licences"
        shutil.copytree(HERE / "licences", folder, dirs_exist_ok=True)
        with (folder / "README.md").open("a") as index:
            for package in sorted(self.used):
                holder = tools.packages[LICENCE_HOLDERS[package.name]] if package.name in LICENCE_HOLDERS else package
                texts = [path for place in ["info", "share"] if (path := holder.folder / place / "licenses").is_dir()]
                if not texts:
                    sys.exit(f"{package.name} comes without the text of its licence.")
                shutil.copytree(texts[0], folder / package.name, dirs_exist_ok=True)
                index.write(f"| [{package.name}]({package.name}) | {package.version} | {package.licence} |\n")


def patchelf(*arguments: str | Path) -> str:
    return subprocess.run([TOOLS / "bin/patchelf", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def main(tree: str, prefix: str) -> None:
    libraries = Environment(Path(prefix))
    bundle = Bundle(Path(tree))
    bundle.add_programs(libraries)
    translations = (HERE / "../../translations").glob("layerbench_*.ts")
    bundle.add_qt_data(libraries, [path.stem.removeprefix("layerbench_") for path in translations])
    tools = Environment(TOOLS)
    bundle.add_fonts(tools)
    bundle.add_licences(tools)


if __name__ == "__main__":
    main(*sys.argv[1:])
