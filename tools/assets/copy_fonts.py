"""Copy the two fonts of Falling Letters, unchanged and with their licences, into nbgames/static/fonts/.

    npm pack @fontsource/libre-caslon-text@5.3.0 @fontsource/ibm-plex-mono@5.3.2
    python tools/assets/copy_fonts.py FOLDER_OF_THE_TWO_ARCHIVES

They are WOFF, not WOFF2, so that every build of Pillow can read them for the flat picture.
"""

import argparse
import tarfile
from pathlib import Path

OUT = Path(__file__).parents[2] / "nbgames" / "static" / "fonts"
VERSIONS = {"libre-caslon-text": "5.3.0", "ibm-plex-mono": "5.3.2"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    OUT.mkdir(exist_ok=True)
    for font, version in VERSIONS.items():
        copies = {f"files/{font}-latin-400-normal.woff": f"{font}.woff", "LICENSE": f"LICENSE-{font}.txt"}
        with tarfile.open(folder / f"fontsource-{font}-{version}.tgz") as archive:
            for member, name in copies.items():
                file = archive.extractfile(f"package/{member}")
                assert file is not None
                (OUT / name).write_bytes(file.read())


if __name__ == "__main__":
    main()
