"""PDF as Poppler reads it, and TikZ as pdfLaTeX compiles it."""

import itertools
import json
import re
import subprocess

import numpy
import pytest

PICTURES = [
    "stones solve 13x17",
    "stones solve 8x8 --period 4x6",
    "stones cell --dims 2",
    "stones info 6x7x6",
    "queens list 8 --unique",
    "queens most 4x4x4 --stack",
    "queens generate 6 --regions --count 2 --seed 1",
    "queens trace 4",
    "queens solve 8 --queen 1,1 --queen 2,2 --block 5,5",
    "draw 3x4x5 --stack",
]
ALONE = r"""\documentclass{article}\usepackage{tikz}\hoffset=-1in\voffset=-1in\textwidth=99cm\textheight=99cm
\begin{document}\setbox9=\hbox{\input{figure.tex}\unskip}\pdfpagewidth=\wd9\pdfpageheight=\ht9\shipout\box9\end{document}"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, check=False)
    assert done.returncode == 0 and not done.stderr, done.stdout[-2000:] + done.stderr
    return done.stdout


def latex(source):
    log = run("pdflatex", "-interaction=nonstopmode", "-halt-on-error", source.name, cwd=source.parent)
    assert b"(1 page" in log and b"Overfull" not in log
    return source.with_suffix(".pdf")


def pixels(pdf, side=480):
    data = run("pdftoppm", "-scale-to-x", str(side), "-scale-to-y", str(side), pdf.name, cwd=pdf.parent)
    return numpy.frombuffer(data[-3 * side * side :], dtype=numpy.uint8).reshape(side, side, 3).astype(int)


@pytest.mark.parametrize("command", PICTURES)
def test_pdf_and_tikz_show_the_same_picture(linefree, tmp_path, command):
    threads = ["--threads", 1] if command.split()[1] in ("solve", "most", "cell") else []
    for name in ["direct.pdf", "figure.tex"]:
        linefree(*command.split(), *threads, "--hide", "caption", "-o", tmp_path / name)
    (tmp_path / "alone.tex").write_text(ALONE)
    direct, typeset = pixels(tmp_path / "direct.pdf"), pixels(latex(tmp_path / "alone.tex"))
    blurred = [image.reshape(40, 12, 40, 12, 3).mean(axis=(1, 3)) for image in (direct, typeset)]
    assert abs(blurred[0] - blurred[1]).mean() < 0.2 * (255 - blurred[0]).mean()


def test_the_pdf_has_each_queen_on_her_square(linefree, tmp_path):
    linefree("draw", "-", "--hide", "caption", "-o", tmp_path / "board.pdf", input="2 4 1 3")
    grey = pixels(tmp_path / "board.pdf").mean(axis=2)
    # The page is 234 by 240 pixels, and its squares of 48 start at (26, 32).
    at = lambda row, column: grey[(32 + 48 * row + 28) * 480 // 240, (26 + 48 * column + 24) * 480 // 234]  # noqa: E731
    assert [[column for column in range(4) if at(row, column) < 100] for row in range(4)] == [[1], [3], [0], [2]]


def test_print_has_no_colour(linefree, tmp_path):
    for command in PICTURES:
        linefree(*command.split(), "--style", "print", "-o", tmp_path / "print.pdf")
        image = pixels(tmp_path / "print.pdf")
        assert numpy.ptp(image, axis=2).max() == 0 and image.min() < 100, command


def test_tikz_compiles_alone_and_fits_into_a_paper(linefree, tmp_path):
    linefree("stones", "solve", "13x17", "-o", tmp_path / "figure.tex")
    paper = tmp_path / "paper.tex"
    paper.write_text(
        r"\documentclass[twocolumn]{article}\usepackage{tikz}\begin{document}"
        r"\begin{figure}\centering\input{figure}\caption{Ours.}\end{figure}After it.\end{document}"
    )
    assert b"33 + 11 = 44" in run("pdftotext", latex(tmp_path / "figure.tex").name, "-", cwd=tmp_path)
    assert b"After it." in run("pdftotext", latex(paper).name, "-", cwd=tmp_path)


def test_labels_stay_text_in_tex(linefree, tmp_path):
    labels = [r"\input{missing}", "}%#$&_^~", '^^5c <"|>', "Z\u00fcrich \u4e94"]
    regions = {"labels": labels, "squares": [row for row in range(4) for _ in range(4)]}
    linefree("draw", "-", "-o", tmp_path / "figure.tex", input=json.dumps({"n": 4, "regions": regions}))
    text = run("pdftotext", "-raw", latex(tmp_path / "figure.tex").name, "-", cwd=tmp_path).decode().replace(" ", "")
    assert all(label.replace(" ", "") in text for label in labels[:3])


@pytest.mark.parametrize("paper, size", [([], "(A4)"), (["--paper", "letter"], "(letter)")])
def test_a_sheet_of_puzzles_is_in_pages_that_each_state_the_rules(linefree, tmp_path, paper, size):
    linefree("queens", "generate", 9, "--regions", "--count", 14, "--seed", 1, "-o", tmp_path / "sheet.pdf", *paper)
    for name in ["sheet.pdf", "sheet-answers.pdf"]:
        assert size in run("pdfinfo", name, cwd=tmp_path).decode()
    pages = run("pdftotext", "sheet.pdf", "-", cwd=tmp_path).decode().split("\f")[:-1]
    assert len(pages) > 2
    for number, page in enumerate(pages, 1):
        assert "one queen in each row, column and region" in page and "they may share a diagonal" in page
        assert f"Page {number} of {len(pages)}" in page
    numbers = re.findall(r"Puzzle (\d+): (?:easy|medium|hard)", "".join(pages))
    assert sorted(map(int, numbers)) == list(range(1, 15))
    image = pixels(tmp_path / "sheet.pdf")
    assert (
        image[20:-20, 25:-25].min()
        == image.min()
        < 255
        == min(image[:20].min(), image[-20:].min(), image[:, -25:].min())
    )


def test_only_a_pdf_has_paper_and_any_has_text(linefree, tmp_path):
    linefree("queens", "generate", 6, "--paper", "a4", "-o", tmp_path / "sheet.svg", code=2)
    linefree("draw", "-", "-o", tmp_path / "board.pdf", input="Zürich,Zürich,B,B\nZürich,C,B,B\nC,C,D,B\nC,D,D,D")
    assert "1: Zürich" in run("pdftotext", "board.pdf", "-", cwd=tmp_path).decode()
    assert re.search(
        r"LiberationSans +CID TrueType +Identity-H +yes yes yes", run("pdffonts", "board.pdf", cwd=tmp_path).decode()
    )


def expanded(tex):
    """The sets of variables that the formulas of a model ask to sum to 1 or more."""
    for formula, ranges in re.findall(r"displaystyle (.*) \\ge 1 & (.*)", tex):
        bounds = re.findall(r"(\d+) \\le (\w) \\le (\d+)", ranges)
        steps = range(int(last[1]) + 1) if (last := re.match(r"\\sum_\{t=0\}\^\{(\d+)\}", formula)) else [0]
        for start in itertools.product(*(range(int(first), int(end) + 1) for first, _, end in bounds)):
            names = dict(zip((name for _, name, _ in bounds), start, strict=True))
            cells = [eval(cell, {"t": t, **names}) for cell in re.findall(r"x_\{(.*?)\}", formula) for t in steps]
            yield frozenset("x_" + "_".join(map(str, cell)) for cell in cells)


@pytest.mark.parametrize(
    "board", ["13x17", "6x7x6", "4x9", "5x6 --avoid shape:OOO/.O.", "5x5 -k 3 --directions 1,2;1,0"]
)
def test_the_formulas_are_the_constraints_of_the_model(linefree, board):
    tex, lp = (linefree("export", "stones", *board.split(), "--format", form) for form in ["tex", "lp"])
    constraints = [
        frozenset(re.findall(r"x[_\d]+", terms)) for terms in re.findall(r"(?:window|copy)\d+: ([^>]*)>= 1", lp)
    ]
    assert sorted(map(sorted, expanded(tex))) == sorted(map(sorted, constraints)) != []


@pytest.mark.parametrize(
    "model, text",
    [
        ("stones 6x7x6 --at-most 63", "minimise"),
        ("stones 9x9 --avoid formula:(a[0]+b[0])%3==0 --symmetry mirror", "%3"),
        ("queens 8 --queen 1,1 --stars 2 --torus", "modulo 8"),
        ("queens 3x3x3x3", "maximise"),
    ],
)
def test_the_formulas_compile(linefree, tmp_path, model, text):
    linefree("export", *model.split(), "-o", tmp_path / "model.tex")
    assert text in run("pdftotext", latex(tmp_path / "model.tex").name, "-", cwd=tmp_path).decode()
