"""Usage: tool.py RIGBLAS. Runs every command with every flag, and reads the JSON keys and files as a script would."""

import gzip
import json
import math
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOOL = os.path.abspath(sys.argv[1])
BANNER = "%%MatrixMarket matrix coordinate "
FILES = {
    "kite.txt": "1 2\n2 3\n3 1\n3 4\n7 8\n",
    "roads.txt": "1 2 4\n1 3 3\n2 3 -2\n3 4 0.5\n5 1 1\n",
    "people.csv": 'from,to\nAda,"Bo, Jr"\n"Bo, Jr",Cy\n',
    "twice.txt": "1 2 5\n1 2 3\n",
    "a.mtx": BANNER + "real general\n2 2 3\n1 1 2\n1 2 5\n2 2 3\n",
    "mask.mtx": BANNER + "real general\n2 2 1\n1 2 0\n",
}


def run(line, text=None, **variables):
    return subprocess.run([TOOL, *line.split()], input=text, env={**os.environ, **variables}, capture_output=True,
                          text=True, timeout=300)


def table(name="out.tsv"):
    return dict(line.split("\t") for line in Path(name).read_text().splitlines())


def numbers():
    return {vertex: round(float(value), 6) for vertex, value in table().items()}


def entries(text):
    lines = [line.split() for line in text.splitlines() if not line.startswith("%")]
    return {(int(row), int(column)): float(value[0]) if value else None for row, column, *value in lines[1:]}


def written():
    return entries(Path("out.mtx").read_text())


class Tool(unittest.TestCase):
    def report(self, line, text=None, **wanted):
        """Checks these keys, among any others."""
        done = run(line + " --json", text)
        self.assertEqual(done.returncode, 0, done.stderr)
        found = json.loads(done.stdout)
        self.assertIn(found["device"], ("cpu", "gpu"))
        self.assertGreaterEqual(min(found["seconds"]["load"], found["seconds"]["compute"]), 0)
        self.assertEqual({key: found[key] for key in wanted}, wanted, line)
        return found

    def top(self, found):
        return [(each["vertex"], round(each["score"], 6)) for each in found["top"]]

    def test_info(self):
        self.report("info kite.txt", rows=6, columns=6, entries=5)
        self.report("info kite.txt --undirected --device cpu", entries=10, device="cpu")
        self.report("info - --device auto", FILES["a.mtx"], rows=2, columns=2, entries=3)
        self.report("info twice.txt", entries=1, duplicates=1)
        Path("packed").write_bytes(gzip.compress(FILES["kite.txt"].encode()))
        self.report("info packed", entries=5)
        for graph, vertices in {"kron:4": 16, "urand:5:3": 32, "road:4": 16, "mesh:3": 27}.items():
            self.report("info " + graph, rows=vertices, columns=vertices)

    def test_bfs(self):
        self.report("bfs kite.txt --source 1 --output out.tsv", source=1, reached=4, depth=3, sum_of_levels=6)
        self.assertEqual(table(), {"1": "0", "2": "1", "3": "2", "4": "3"})
        self.report("bfs kite.txt", source=3)
        self.report("bfs people.csv --source Ada --parents -o out.tsv", source="Ada", reached=3)
        self.assertEqual(table(), {"Ada": "Ada", "Bo, Jr": "Ada", "Cy": "Bo, Jr"})

    def test_pagerank(self):
        star = "1 2\n1 3\n2 1\n3 1\n"
        found = self.report("pagerank - --top 1 -o out.tsv", star, converged=True)
        self.assertGreater(found["iterations"], 1)
        self.assertEqual(self.top(found), [(1, 0.486486)])
        self.assertEqual(numbers(), {"1": 0.486486, "2": 0.256757, "3": 0.256757})
        found = self.report("pagerank - --damping 0.5 --iterations 1", star, iterations=1)
        self.assertEqual((self.top(found)[0], len(found["top"])), ((1, 0.5), 3))
        self.report("pagerank - --tolerance 1e-12 --iterations 2", star, iterations=2, converged=False)

    def test_paths(self):
        self.report("sssp roads.txt --source 1 -o out.tsv", source=1, reached=4, sum_of_distances=8.5, max_distance=4)
        self.assertEqual(numbers(), {"1": 0, "2": 4, "3": 2, "4": 2.5})
        self.report("sssp roads.txt --source 1 --parents -o out.tsv")
        self.assertEqual(table(), {"1": "1", "2": "1", "3": "2", "4": "3"})
        self.report("sssp kite.txt --source 1", max_distance=3)
        self.report("sssp twice.txt --source 1", max_distance=3)

    def test_components_and_betweenness(self):
        self.report("components kite.txt -o out.tsv", count=2, largest=4)
        self.assertEqual(table(), {"1": "1", "2": "1", "3": "1", "4": "1", "7": "7", "8": "7"})
        self.assertEqual(self.top(self.report("betweenness kite.txt --undirected --top 1 -o out.tsv")), [(3, 4)])
        self.assertEqual(numbers(), {"1": 0, "2": 0, "3": 4, "4": 0, "7": 0, "8": 0})
        self.assertEqual(self.top(self.report("betweenness kite.txt --undirected --sources 6"))[0], (3, 4))

    def test_cohesion(self):
        self.report("triangles kite.txt", triangles=1)
        self.report("ktruss kite.txt", edges=3)
        self.report("ktruss kite.txt -k 2", edges=5)
        found = self.report("clustering kite.txt --undirected -o out.tsv")
        self.assertTrue(math.isclose(found["average"], 7 / 18))
        self.assertEqual(numbers(), {"1": 1, "2": 1, "3": 0.333333, "4": 0, "7": 0, "8": 0})
        self.report("communities kite.txt --undirected --iterations 1 -o out.tsv", count=5)
        self.assertEqual(table(), {"1": "2", "2": "1", "3": "1", "4": "3", "7": "8", "8": "7"})

    def test_multiply(self):
        self.report("multiply a.mtx a.mtx -o out.mtx", rows=2, columns=2, entries=3)
        self.assertEqual(written(), {(1, 1): 4, (1, 2): 25, (2, 2): 9})
        rings = {"plus-times": 25, "plus-pair": 2, "min-plus": 7, "max-times": 15, "max-min": 3}
        for ring, value in rings.items():
            self.report(f"multiply a.mtx a.mtx --semiring {ring} --mask mask.mtx -o out.mtx", entries=1)
            self.assertEqual(written(), {(1, 2): value})
        self.report("multiply a.mtx a.mtx --semiring or-and --transpose-b", entries=4)

    def test_convert(self):
        self.report("convert - -o out.mtx.gz", "1 2 9007199254740993\n", rows=2, columns=2, entries=1)
        text = gzip.decompress(Path("out.mtx.gz").read_bytes()).decode()
        self.assertTrue(text.startswith(BANNER + "integer general\n") and "%%GraphBLAS type" in text)
        self.assertEqual(text.splitlines()[-1], "1 2 9007199254740993")

    def test_options_for_reading(self):
        cases = [(f"--delimiter {name}", mark.join("125") + "\n", {(1, 2): 5}) for name, mark in
                 {"space": " ", "tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":"}.items()]
        cases += [(f"--duplicates {rule}", FILES["twice.txt"], {(1, 2): value}) for rule, value in
                  {"sum": 8, "min": 3, "max": 5}.items()]
        cases += [
            ("--decimal comma", "1;2;1,234\n", {(1, 2): 1.234}),
            ("--decimal point", "1;2;1.234\n", {(1, 2): 1.234}),
            ("--header", "here there\na b\n", {(1, 2): None}),
            ("--no-header", "start end\nend start\n", {(1, 2): None, (2, 1): None}),
            ("--names numbers", "7 007\n", {(1, 1): None}),
            ("--names text", "7 007\n", {(1, 2): None}),
            ("--names indices", "1 3\n", {(2, 4): None}),
            ("--columns 3,2,4", "e 1 2 4\n", {(2, 1): 4}),
            ("--columns 1,3", "1 -> 2\n", {(1, 2): None}),
            ("--comments !", "! a remark\n1 2\n", {(1, 2): None}),
            ("--comments none --no-header", "#a,#b\n", {(1, 2): None}),
            ("--skip-lines 1", "2 1\n1 2\n", {(1, 2): None}),
        ]
        for options, text, wanted in cases:
            with self.subTest(options):
                self.report("convert - -o out.mtx " + options, text)
                self.assertEqual(written(), wanted)

    def test_streams(self):
        done = run("bfs kite.txt --source 7 -o -")
        self.assertEqual((done.returncode, done.stdout), (0, "7\t0\n8\t1\n"))
        self.assertNotEqual(done.stderr, "")
        done = run("triangles kite.txt --trace --json")
        self.assertEqual(json.loads(done.stdout)["triangles"], 1)
        self.assertNotEqual(done.stderr, "")

    def test_exit_status(self):
        Path("bad.mtx").write_text(BANNER + "real general\n2 2 1\n1 x 1\n")
        statuses = {"--help": 0, "--version": 0, "bfs --help": 0, "info kite.txt": 0, "doctor": 0, "info absent": 1,
                    "info bad.mtx": 1, "bfs kite.txt --source 99": 1, "bfs": 2, "info kite.txt --nonsense": 2,
                    "convert kite.txt": 2}
        self.assertEqual({line: run(line).returncode for line in statuses}, statuses)
        self.assertIn("bad.mtx:3: ", run("info bad.mtx").stderr)

    def test_environment(self):
        done = run("triangles kite.txt --json", RIG_DEVICE="cpu", RIG_TRACE="1", OMP_NUM_THREADS="1")
        self.assertEqual(json.loads(done.stdout)["device"], "cpu")
        self.assertNotEqual(done.stderr, "")
        folder = os.path.abspath("kernels")
        done = run("doctor --json", RIG_CACHE_DIR=folder, RIG_CACHE_MB="3", RIG_NVRTC=os.path.abspath("absent.so"))
        found = json.loads(done.stdout)
        self.assertEqual((found["cache"]["folder"], found["cache"]["limit_bytes"]), (folder, 3 << 20))
        self.assertIsNone(found["nvrtc"]["version"])

    def test_doctor(self):
        found = json.loads(run("doctor --json").stdout)
        self.assertLessEqual({"version", "cuda", "device", "cpu", "gpus", "driver", "nvrtc", "cache"}, set(found))
        self.assertLessEqual({"cuda", "problem"}, set(found["driver"]))
        self.assertLessEqual({"version", "architectures", "problem"}, set(found["nvrtc"]))
        self.assertLessEqual({"folder", "entries", "bytes", "limit_bytes", "problem"}, set(found["cache"]))
        for gpu in found["gpus"]:
            self.assertLessEqual({"name", "capability", "memory_bytes", "problem"}, set(gpu))
        self.assertEqual(run("info kite.txt --device gpu").returncode, 1 if found["device"] == "cpu" else 0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, text in FILES.items():
            Path(name).write_text(text)
        unittest.main(argv=sys.argv[:1])
