import type { PythonProject } from './project.ts';

/** All paths are absolute, apart from those of the projects. */
export interface EnvironmentRequest {
  venv: string;
  /** Whether to make the environment anew, with the Python that runs the script. */
  create: boolean;
  /** Gets links to the machine's packages. It lies outside `venv`, so that pip removes none. */
  borrowed: string;
  /** The programs and modules to borrow, with what they require. Null borrows every package. */
  tools: string[] | null;
  /** The distributions and top-level modules that must never come from the machine. */
  ownNames: string[];
  ownModules: string[];
  checkout: string | null;
  /** The projects to import from their source roots. */
  unbuilt: PythonProject[];
  /** The script prints those of these distributions that the environment still lacks. */
  wanted: string[];
}

/**
 * Makes an environment, or completes one from the machine's packages. It reads its request on
 * standard input, in the tree's root. It is Python because only the machine's Python knows where
 * its packages are, and because it has to write where a build has run, so in the sandbox.
 */
export const ENVIRONMENT_SCRIPT = String.raw`
import sys
sys.path[:] = [entry for entry in sys.path if entry]  # Nothing of the tree may be imported here.
import glob, json, os, pathlib, re, shlex, shutil, subprocess, sysconfig, urllib.parse, venv
from importlib.metadata import PathDistribution
from os.path import exists, isdir, join, lexists

request = json.load(sys.stdin)
ENV, BORROWED, CHECKOUT = request["venv"], request["borrowed"], request["checkout"]


def canonical(name):
    return re.sub(r"[-_.]+", "-", re.match(r"[\w.-]*", name).group()).lower()


def in_checkout(path):
    return bool(CHECKOUT) and join(os.path.realpath(path), "").startswith(join(os.path.realpath(CHECKOUT), ""))


def read(path):
    return pathlib.Path(path).read_text("utf-8", "replace") if os.path.isfile(path) else ""


def write(path, text):
    pathlib.Path(path).write_text(text, "utf-8")


class Installed:
    def __init__(self, site, info):
        self.site, self.info = site, info
        self.name = canonical(re.sub(r"(-.*|\.(dist|egg)-info)$", "", info))
        self.metadata = PathDistribution(pathlib.Path(site, info))

    def is_own(self):
        origin = re.search(r'"file://([^"]+)"', read(join(self.site, self.info, "direct_url.json")))
        return self.name in request["ownNames"] or bool(origin and in_checkout(urllib.parse.unquote(origin[1])))

    def paths(self):
        """Its modules and packages. A namespace package is shared, so what is inside stands for it."""
        record = read(join(self.site, self.info, "RECORD")).splitlines()
        files = [line.split(",")[0] for line in record if not line.startswith(("..", "/", "__pycache__"))]
        if not files:
            tops = read(join(self.site, self.info, "top_level.txt")).split() or [self.name.replace("-", "_")]
            files = [top + end for top in tops for end in ("", ".py")]
        found = {self.info}
        for parts in (file.split("/") for file in files if file and not file.startswith(self.info)):
            prefixes = ["/".join(parts[: count + 1]) for count in range(len(parts))]
            found.add(next((it for it in prefixes if exists(join(self.site, it, "__init__.py"))), prefixes[-1]))
        return found

    def scripts(self):
        text = read(join(self.site, self.info, "entry_points.txt"))
        section = re.search(r"^\[console_scripts\]([\s\S]*?)(?=^\[|\Z)", text, re.M)
        return dict(re.findall(r"^\s*([\w.+-]+)\s*=\s*([\w.]+:[\w.]+)", section[1], re.M)) if section else {}


def installed_in(site):
    return [Installed(site, name) for name in sorted(os.listdir(site)) if name.endswith((".dist-info", ".egg-info"))]


def machine_sites():
    standard = {sysconfig.get_path("stdlib"), sysconfig.get_path("platstdlib")}
    sites = [it for it in sys.path if it not in standard and not it.endswith("lib-dynload")]
    sites = [it for it in sites if isdir(it) and not in_checkout(it)]
    # A pytest from pipx, or from another Python, has its packages elsewhere.
    program = shutil.which("pytest")
    if program and not any(isdir(join(site, "pytest")) for site in sites):
        prefix = glob.escape(os.path.dirname(os.path.dirname(os.path.realpath(program))))
        sites += [os.path.dirname(it) for it in glob.glob(prefix + "/lib/python*/*-packages/pytest")]
    # An editable install of the project may lead to another clone of it.
    own = [it for site in sites for it in installed_in(site) if it.is_own()]
    clones = {line for it in own for name in it.paths() if name.endswith(".pth") for line in read(join(it.site, name)).splitlines()}
    return [site for site in sites if site not in clones]


def link(site, name, hidden):
    source, target = join(site, name), join(BORROWED, name)
    if name in hidden or name.split("/")[0].split(".")[0] in request["ownModules"] or not exists(source):
        return
    if in_checkout(source) or name == "__pycache__" or name.endswith((".pth", ".egg-link")):
        return
    if os.path.islink(target) or any(it.is_symlink() for it in pathlib.Path(target).parents if len(str(it)) > len(BORROWED)):
        return
    if isdir(source) and (isdir(target) or any(it.startswith(name + "/") for it in hidden)):
        for inner in os.listdir(source):
            link(site, name + "/" + inner, hidden)
    elif not lexists(target):
        os.makedirs(os.path.dirname(target), exist_ok=True)
        os.symlink(source, target)


def with_requirements(packages, available):
    for package in packages:
        for requirement in package.metadata.requires or []:
            other = available.get(canonical(requirement))
            if other and other not in packages and not re.search(r"\bextra\s*==", requirement):
                packages.append(other)
    return packages


def add_programs(scripts):
    for name, target in scripts.items():
        path, (module, _, function) = join(ENV, "bin", os.path.basename(name)), str(target).partition(":")
        if lexists(path):
            continue
        # A shell starts it, since a #! line can hold neither a space nor a long path.
        start = "#!/bin/sh\n'''exec' %s \"$0\" \"$@\"\n' '''\n" % shlex.quote(join(ENV, "bin", "python"))
        call = "import sys\nfrom %s import %s\nif __name__ == '__main__':\n    sys.exit(%s())\n"
        write(path, start + call % (module, function.split(".")[0], function))
        os.chmod(path, 0o755)


def borrow(present, same_python):
    """Returns the lines of the machine's .pth files that still have to run."""
    sites, tools = machine_sites(), request["tools"]
    everything = [it for site in sites for it in installed_in(site)]
    hidden = {site: set() for site in sites}
    available = {}
    for package in everything:
        if package.is_own() or package.name in present or package.name in available:
            hidden[package.site] |= package.paths()
        elif same_python or package.name == "pip":
            available[package.name] = package
    if tools is None and same_python:
        chosen = list(available.values())
        names = [(site, name) for site in sites for name in sorted(os.listdir(site))]
    else:
        tools = {"pip", *(tools or [])}
        chosen = with_requirements([it for it in available.values() if tools & {it.name, *it.scripts()}], available)
        names = [(it.site, name) for it in chosen for name in sorted(it.paths())]
    for site, name in names:
        link(site, name, hidden[site])
    for package in chosen:
        add_programs(package.scripts())
    hooks = [read(join(site, name)) for site, name in names if name.endswith(".pth") and name not in hidden[site]]
    lines = [line for text in hooks if not (CHECKOUT and CHECKOUT in text) for line in text.splitlines()]
    return [line for line in lines if line.startswith("import ")]


def version_from_git():
    try:
        described = subprocess.check_output(["git", "describe", "--tags", "--long"], stderr=subprocess.DEVNULL, text=True)
    except (OSError, subprocess.CalledProcessError):
        described = ""
    found = re.search(r"(\d+(?:\.\d+)*).*-(\d+)-g\w+$", described)
    return "0.0.0" if not found else found[1] if found[2] == "0" else found[1] + ".post" + found[2]


def stand_in_for_build(project):
    version = project["version"] or version_from_git()
    numbers = tuple(int(it) if it.isdigit() else it for it in version.split("."))
    for path in project["versionFiles"]:
        if not lexists(path) and isdir(os.path.dirname(path) or "."):
            module = "__version__ = version = %r\n__version_tuple__ = version_tuple = %r\n__commit_id__ = commit_id = None\n"
            write(path, module % (version, numbers) if path.endswith(".py") else version)
    if not project["name"]:
        return
    info = join(BORROWED, "%s-%s.dist-info" % (canonical(project["name"]).replace("-", "_"), re.sub(r"[^\w.+]", "_", version)))
    os.makedirs(info, exist_ok=True)
    write(join(info, "METADATA"), "Metadata-Version: 2.1\nName: %s\nVersion: %s\n" % (project["name"], version))
    groups = [(name, table) for name, table in project["entryPoints"].items() if isinstance(table, dict)]
    write(join(info, "entry_points.txt"), "".join("[%s]\n%s" % (name, "".join("%s = %s\n" % it for it in table.items())) for name, table in groups))
    add_programs(project["entryPoints"]["console_scripts"])


def uninstall(package):
    for path in (join(package.site, name) for name in package.paths()):
        if isdir(path) and not os.path.islink(path):
            shutil.rmtree(path)
        elif lexists(path):
            os.remove(path)


if request["create"]:
    venv.create(ENV, clear=True, symlinks=True)
shutil.rmtree(BORROWED, ignore_errors=True)
os.makedirs(BORROWED)
own_site = glob.glob(glob.escape(ENV) + "/lib/*/site-packages")[0]
unbuilt = {canonical(it["name"] or "") for it in request["unbuilt"]}
for package in installed_in(own_site):
    # A dependency can bring in a released copy of the project, as pytest does with iniconfig.
    if package.name in unbuilt:
        uninstall(package)
for project in request["unbuilt"]:
    stand_in_for_build(project)
roots = [os.path.abspath(root) for it in request["unbuilt"] for root in it["sourceRoots"]]
same_python = os.path.dirname(own_site).endswith("%d.%d" % sys.version_info[:2])
hooks = borrow({it.name for it in installed_in(own_site)}, same_python)
write(join(own_site, "helix.pth"), "".join(line + "\n" for line in [*roots, BORROWED, *hooks]))
present = {it.name for site in (own_site, BORROWED) for it in installed_in(site)}
if request["create"] and "pip" not in present:
    subprocess.run([join(ENV, "bin", "python"), "-Im", "ensurepip", "--default-pip"], capture_output=True)
print(json.dumps([name for name in request["wanted"] if name not in present]))
`;
