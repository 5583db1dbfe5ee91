"""The site as an earlier commit built it, to be measured in the same run."""

import shutil
import subprocess
import sys
from tempfile import TemporaryDirectory

from support.sites import ROOT
from tinkerbook.author.cache.folders import cached


def site_at(revision):
    def git(*arguments):
        return subprocess.run(["git", *arguments], capture_output=True, check=True, cwd=ROOT).stdout

    def build(folder):
        with TemporaryDirectory() as checkout:
            subprocess.run(["tar", "-xC", checkout], input=git("archive", commit), check=True)
            subprocess.run([sys.executable, "build.py"], cwd=checkout, check=True)
            shutil.copytree(f"{checkout}/dist", folder, dirs_exist_ok=True)

    commit = git("rev-parse", "--verify", f"{revision}^{{commit}}").decode().strip()
    site = cached(f"site-{commit}", build)
    return {path.relative_to(site).as_posix(): path for path in site.rglob("*") if path.is_file()}
