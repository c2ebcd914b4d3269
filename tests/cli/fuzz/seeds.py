"""Writes the sample files to a folder in the form that reader.cpp takes them."""

import gzip
import sys
import zipfile
from pathlib import Path

DEFAULT_OPTIONS = b"\0"
TABLES = {
    "quoted.csv": b'id,"Time (ps)",x\n"a\nb",0.5,1\n#c,1,2.5\n',
    "levels.csv": b",a,a,b\n,1,2,1\nrow,,,\n0,0.5,NA,3\n1,1.5,2,4\nTotal,2,2,7\n",
    "commas.csv": b"Title\r\nx;y\r\nm;kg\r\n1.234,5;2\r\n7,25;1e3\r\n",
    "words.txt": b'3 2\nthe 0.5 1\n" 2 2.5\n% 3 4\n',
    "run.xvg": b'@ xaxis label "Time (ps)"\n@ s0 legend "Rg"\n0 1.5\n1 2.5\n&\n',
    "triangle.txt": b"a 0\nb 1.5 0\nc 2 3 0\nd 4 5 6 0\n",
}

samples = list((Path(__file__).parent.parent / "samples").glob("[a-z]*.*"))
seeds = {path.name: path.read_bytes() for path in samples if path.suffix != ".py"}
seeds |= TABLES
seeds["joined.gz"] = b"".join(map(gzip.compress, [b"x,y\n1,2\n", b"3,4.5\n"])) + b"\0"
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
