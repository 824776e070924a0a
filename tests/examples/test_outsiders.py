"""mazebench as other projects use it."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from helpers import MAZEBENCH, ROOT, VERSION_1, blocks, call, flags, sweep

BUILD = ROOT / "build"


def build(source, folder, *options, target="all"):
    call("cmake", "-S", shutil.copytree(source, folder), "-B", folder / "build", "-G", "Ninja", *options)
    call("cmake", "--build", folder / "build", "--target", target)
    return folder / "build"


def expect_a_sweep_and_a_report(program, out):
    assert {row["status"] for row in sweep(out, program, sizes="21,41", solvers="tremaux,bfs")} == {"ok"}
    call(program, "report", out, "--formats", "svg")
    assert "tremaux" in (out / "report.html").read_text()


def expect_verified_entries(program, out):
    rows = sweep(
        out, program, generators="cave", sizes=41, moves="octile", random_queries=20, solvers="first-entry,lenient"
    )
    assert {(row["status"], row["length"] == row["optimal_length"]) for row in rows} == {("ok", True)}
    assert min(row["build_s"] for row in rows) >= 0.005  # its preprocessing sleeps that long


@pytest.mark.parametrize(
    "program, solver",
    [("example", "tremaux"), ("levels", "levels"), ("xdp", "xdp:weight=1,1.2"), ("landmarks", "landmarks")],
)
def test_the_example_solvers_conform(program, solver):
    assert " passed " in call(BUILD / f"mazebench-{program}", "check", solver).stdout


def test_the_plain_library_gives_the_programs_answer(out):
    assert (
        call(BUILD / "mazebench-library-example").stdout
        == f"{sweep(out, sizes='21x11', solvers='bfs')[0]['length']} steps\n"
    )


def test_competition_entries_are_solvers(out):
    expect_verified_entries(BUILD / "mazebench-entries", out)
    assert "first-entry passed" in call(BUILD / "mazebench-entries", "check", "first-entry").stdout


def test_an_entry_with_real_entries_habits_is_built_on_the_cases_threads_in_another_process(out):
    settings = {"generators": "open", "moves": "octile", "random_queries": 5, "threads": "1,3", "timing": "warm"}
    rows = sweep(out, BUILD / "mazebench-entries", solvers="habits", **settings)
    assert {(row["status"], row["threads"], row["index_bytes"]) for row in rows} == {("ok", 1, 1), ("ok", 3, 3)}


def test_the_custom_figure_script_draws():
    call("bash", ROOT / "scripts" / "python.sh", ROOT / "examples" / "custom_figure.py", VERSION_1, "figure.pdf")
    assert Path("figure.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.release
def test_an_installed_tree_works_after_it_is_moved(tmp_path):
    call("cmake", "--install", BUILD, "--prefix", tmp_path / "first")
    moved = (tmp_path / "first").rename(tmp_path / "moved")
    (moved / "share/mazebench/bench/sweeps/only-here.toml").write_text(
        'generators = "open"\nsizes = 9\nsolvers = "bfs"'
    )
    call(moved / "bin" / "mazebench", "run", "only-here", "-o", "named")
    call(moved / "bin" / "mazebench", "report", "named")
    expect_the_readmes_python_to_run(sys.executable, PYTHONUSERBASE=str(moved))
    assert not [file for file in moved.rglob("*.cmake") if str(ROOT) in file.read_text()]
    for header in moved.glob("include/mazebench/*/*.hpp"):
        call("c++", "-std=c++20", "-fsyntax-only", "-xc++", f"-I{moved}/include", '-DMAZEBENCH_DATA_FOLDER=""', header)

    prefix = f"-DCMAKE_PREFIX_PATH={moved}"
    expect_a_sweep_and_a_report(
        build(ROOT / "examples/own-solver", tmp_path / "own", prefix) / "tremaux", tmp_path / "a"
    )
    expect_verified_entries(
        build(ROOT / "tests/examples", tmp_path / "entries", prefix) / "mazebench-entries", tmp_path / "b"
    )


@pytest.fixture
def checkout(tmp_path):
    """The tracked files as they are now, in a repository outside the checkout."""
    for name in call("git", "-C", ROOT, "ls-files", "-z").stdout.split("\0")[:-1]:
        (tmp_path / "copy" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / "copy" / name)
    git = ["git", "-C", tmp_path / "copy", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-b", "main"], ["add", "-A"], ["commit", "-m", "Copy"]):
        call(*git, *step)
    return tmp_path / "copy"


@pytest.mark.release
def test_the_example_builds_from_a_git_url(checkout, tmp_path, out):
    # Without optimisation, the whole library builds in half the time.
    built = build(
        ROOT / "examples/own-solver",
        tmp_path / "own",
        f"-DMAZEBENCH_GIT_URL=file://{checkout}",
        "-DCMAKE_BUILD_TYPE=None",
        target="tremaux",
    )
    expect_a_sweep_and_a_report(built / "tremaux", out)


def install_with_pip(source, **variables):
    """Into a new environment, which takes the libraries from this one. Returns its folder of programs."""
    call(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "venv")
    pip = ["venv/bin/python", "-m", "pip", "install", "--no-deps", "--no-build-isolation"]
    call(*pip, source, env=outside() | variables)
    return Path("venv/bin").absolute()


def outside():
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def expect_the_readmes_python_to_run(python, **variables):
    script = "".join(blocks(ROOT / "README.md", "python"))
    assert "Mine" in call(python, "-c", script, env=outside() | variables).stdout


@pytest.mark.release
def test_pip_builds_the_solvers_and_the_command_from_a_git_url(checkout, tmp_path, out):
    programs = install_with_pip(f"git+file://{checkout}", CCACHE_BASEDIR=str(tmp_path))
    expect_the_readmes_python_to_run(programs / "python")
    small = flags(generators="prim", sizes=9, seeds=1, solvers="bfs")
    call(programs / "mazebench", "run", "quick", *small, "-o", out, env=outside())
    call(programs / "mazebench", "report", out, "--formats", "svg", env=outside())
    assert (out / "report.html").exists()


@pytest.mark.release
def test_a_wheel_from_the_source_distribution_has_the_solvers_and_the_command(checkout, tmp_path):
    environment = outside() | {"CCACHE_BASEDIR": str(tmp_path)}
    # With the system's pybind11, which is no Python package.
    offline = ["--no-isolation", "--skip-dependency-check"]
    call(sys.executable, "-m", "build", *offline, "--outdir", "dist", checkout, env=environment)
    programs = install_with_pip(*Path("dist").glob("*.whl"))
    expect_the_readmes_python_to_run(programs / "python")
    call(programs / "mazebench", "bundle", *Path("results").iterdir(), "-o", "study.tar.gz", env=outside())


@pytest.mark.release
def test_without_a_compiler_pip_installs_the_analysis(checkout, out):
    programs = install_with_pip(checkout, CXX="no-such-compiler")
    call(programs / "python", "-m", "mazebench", "report", VERSION_1, "-o", out, "--formats", "svg", env=outside())
    assert (out / "report.html").exists()
    for words in (["mazebench", "list"], ["python", "-c", "import mazebench; mazebench.generate('prim', 9)"]):
        assert "no-such-compiler" in call(programs / words[0], *words[1:], status=1, env=outside()).stderr
    version = call(MAZEBENCH, "--version").stdout.split()[1]
    assert list(Path("venv").rglob(f"mazebench-{version}.dist-info"))
    assert f"version: {version}\n" in (ROOT / "CITATION.cff").read_text()


@pytest.mark.release
def test_the_debian_package_names_its_dependencies_and_has_the_bindings(tmp_path):
    call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    depends = call("dpkg-deb", "--field", *tmp_path.glob("*.deb"), "Depends").stdout
    assert all(name in depends for name in ("libtbb", "libbenchmark", "libhwy", "libpng", "python3-matplotlib"))
    call("dpkg-deb", "--extract", *tmp_path.glob("*.deb"), "root")
    script = "import site; site.addsitedir('root/usr/lib/python3/dist-packages'); import mazebench, _mazebench"
    assert "root/usr" in call(sys.executable, "-c", script + "; print(_mazebench.__file__)", env=outside()).stdout
