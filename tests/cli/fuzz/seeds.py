"""Writes the sample files to a folder in the form that reader.cpp takes them."""

import sys
import zipfile
from pathlib import Path

DEFAULT_OPTIONS = b"\0"

samples = list((Path(__file__).parent.parent / "samples").glob("[a-z]*.*"))
seeds = {path.name: path.read_bytes() for path in samples if path.suffix != ".py"}
seeds["table.csv"] = b'id,"Time (ps)",x\n"a\nb",0.5,1\n#c,1,2.5\n'
for path in filter(zipfile.is_zipfile, samples):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    seeds |= {f"{path.stem}-{name}": data for name, data in members.items()}
    spelled = (
        b"|MEMBER|%s\n%s" % (name.encode(), data) for name, data in members.items()
    )
    seeds[f"{path.stem}.members"] = b"".join(spelled)

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
for name, data in seeds.items():
    (folder / name).write_bytes(data + DEFAULT_OPTIONS)
