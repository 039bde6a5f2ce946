"""Lists the packages. pyproject.toml cannot both find subpackages and install a folder under another name."""

from setuptools import find_packages, setup

FOLDERS = {"storylint": "storylint", "storylint_rules": "rules", "storylint_schemas": "schemas"}

setup(
    package_dir=FOLDERS,
    packages=[
        *FOLDERS,
        *(f"{name}.{inner}" for name, folder in FOLDERS.items() for inner in find_packages(folder)),
    ],
)
