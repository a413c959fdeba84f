"""labutils works outside the checkout, with only what readers need."""

import re
import shutil
import subprocess
import zipfile

from bookkit.paths import ROOT
from tests.install.environments import UV, copy_of_repository, new_environment, pins


def test_the_readme_example_runs_without_sphinx(tmp_path):
    repository = copy_of_repository(tmp_path / "repository", without=["book"])
    subprocess.run([*UV, "build", "--wheel"], cwd=repository, check=True)
    (wheel,) = (repository / "dist").glob("*.whl")
    tops = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"labutils"}
    variables = new_environment(tmp_path / "venv", wheel, "-c", pins(tmp_path), cwd=tmp_path)

    example = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[1]
    extra = """
import importlib.util, labutils.notebook
assert importlib.util.find_spec("sphinx") is None
question = labutils.numeric_question("One?", answer=1, explanation="One.")
assert "labutilsMarking" in question._repr_mimebundle_()[0]["text/html"]
"""
    python = shutil.which("python", path=variables["PATH"])
    result = subprocess.run(
        [python, "-c", example + extra], cwd=tmp_path, env=variables, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    assert "boosting" in result.stdout and (tmp_path / "report.html").exists()
