//! The search paths for the vendors' libraries and programs.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::Library;
use crate::target::Gpu;

/// Everything that a search depends on, so that a test can simulate another machine.
pub struct Environment<'a> {
    pub variable: &'a dyn Fn(&str) -> Option<OsString>,
    /// The root of standard paths such as `/opt/cuda`: `/`, except in tests.
    pub root: &'a Path,
    /// The running program, which pip may have installed together with the vendors' wheels.
    pub program: &'a dyn Fn() -> Option<PathBuf>,
}

impl Environment<'_> {
    pub fn of_process() -> Self {
        Self {
            variable: &|name| env::var_os(name),
            root: Path::new("/"),
            program: &|| env::current_exe().ok(),
        }
    }

    /// An empty variable counts as unset.
    pub fn path(&self, name: &str) -> Option<PathBuf> {
        (self.variable)(name).filter(|value| !value.is_empty()).map(PathBuf::from)
    }

    fn paths(&self, names: &[&str]) -> Vec<PathBuf> {
        names.iter().filter_map(|name| self.path(name)).collect()
    }

    fn path_list(&self, name: &str) -> Vec<PathBuf> {
        let list = self.path(name).unwrap_or_default();
        env::split_paths(&list).filter(|path| !path.as_os_str().is_empty()).collect()
    }

    fn fixed(&self, places: &[&str]) -> Vec<PathBuf> {
        places.iter().map(|place| self.root.join(place)).collect()
    }

    /// Each of `programs` that is on `PATH`, in its order.
    fn on_path(&self, programs: &[&str]) -> Vec<PathBuf> {
        let in_folder = |folder: PathBuf| programs.iter().map(move |program| folder.join(program));
        let paths = self.path_list("PATH").into_iter().flat_map(in_folder);
        paths.filter(|path| path.is_file()).collect()
    }

    /// The folders that pip installs into. Asking Python would take longer than compiling a kernel.
    fn python_packages(&self) -> Vec<PathBuf> {
        let home = self.path("HOME");
        let pyenv = self.path("PYENV_ROOT").or(home.as_ref().map(|home| home.join(".pyenv")));
        let own_prefix = prefixes_of((self.program)());
        let prefixes = [
            self.paths(&["VIRTUAL_ENV", "CONDA_PREFIX"]),
            own_prefix.clone(),
            home.iter().map(|home| home.join(".local")).collect(),
            prefixes_of(self.on_path(&["python3"])),
            pyenv.iter().flat_map(|pyenv| children(&pyenv.join("versions"), "")).collect(),
            self.fixed(&["usr/local", "usr"]),
        ];
        let pythons = prefixes
            .concat()
            .into_iter()
            .flat_map(|prefix| children(&prefix.join("lib"), "python3"));
        let packages = pythons
            .flat_map(|python| ["site-packages", "dist-packages"].map(|name| python.join(name)));
        // `pip install --target` puts the packages beside `bin`.
        let beside_program =
            own_prefix.into_iter().filter(|prefix| prefix.join("gpupasses").is_dir());
        self.path_list("PYTHONPATH")
            .into_iter()
            .chain(beside_program)
            .chain(packages.filter(|folder| folder.is_dir()))
            .collect()
    }

    /// The folders that may hold CUDA's `bin` and `nvvm`, best first.
    fn cuda_roots(&self) -> Vec<PathBuf> {
        let wheels = self.python_packages().into_iter().flat_map(|packages| {
            ["nvidia/cu13", "nvidia/cuda_nvcc"].map(|wheel| packages.join(wheel))
        });
        let with_link_target = |program: PathBuf| {
            let target = program.canonicalize().ok();
            [Some(program), target].into_iter().flatten()
        };
        [
            self.paths(&["CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CONDA_PREFIX"]),
            prefixes_of(self.on_path(&["nvcc", "ptxas"]).into_iter().flat_map(with_link_target)),
            self.fixed(&["usr/local/cuda", "opt/cuda", "usr/lib/cuda"]),
            wheels.collect(),
        ]
        .concat()
    }

    /// The paths at which `program` is looked for: on `PATH`, then in the vendors' installs.
    pub fn program_candidates(&self, program: &str) -> Vec<PathBuf> {
        let rocm = [self.paths(&["ROCM_PATH"]), self.fixed(&["opt/rocm"])].concat();
        let installs =
            self.cuda_roots().into_iter().chain(rocm.iter().map(|root| root.join("llvm")));
        let folders =
            self.path_list("PATH").into_iter().chain(installs.map(|root| root.join("bin")));
        folders.map(|folder| folder.join(program)).collect()
    }

    /// The folders that may hold ROCm's bitcode, best first.
    fn rocm_folders(&self) -> Vec<PathBuf> {
        let roots =
            [self.paths(&["ROCM_PATH", "CONDA_PREFIX"]), self.fixed(&["opt/rocm"])].concat();
        let in_rocm = |root: &PathBuf| {
            let plain = ["", "lib/llvm", "lib"].map(|folder| root.join(folder));
            let clangs = newest_first(&root.join("lib/llvm/lib/clang"), "");
            plain.into_iter().chain(clangs.into_iter().map(|clang| clang.join("lib")))
        };
        let system = self.root.join("usr/lib");
        let debian = system.join(format!("{}-linux-gnu", env::consts::ARCH));
        let fedora = newest_first(&system.join("clang"), "");
        let ubuntu = (newest_first(&system, "llvm-").into_iter())
            .flat_map(|llvm| newest_first(&llvm.join("lib/clang"), ""));
        let wheels = (self.python_packages().into_iter())
            .map(|packages| packages.join("_rocm_sdk_core/lib/llvm"));
        let installs = roots
            .iter()
            .flat_map(in_rocm)
            .chain([debian])
            .chain(fedora)
            .chain(ubuntu)
            .chain(wheels);
        [
            self.path_list("HIP_DEVICE_LIB_PATH"),
            self.path_list("DEVICE_LIB_PATH"),
            installs.map(|install| install.join("amdgcn/bitcode")).collect(),
        ]
        .concat()
    }

    /// The paths at which `library` is looked for, best first.
    pub fn candidates(&self, library: Library) -> Vec<PathBuf> {
        let folders = match library.gpu() {
            Gpu::Nvptx => {
                self.cuda_roots().iter().map(|root| root.join("nvvm/libdevice")).collect()
            }
            Gpu::Amdgpu => self.rocm_folders(),
        };
        let mut paths = Vec::new();
        for path in folders.iter().map(|folder| folder.join(library.file_name())) {
            if !paths.contains(&path) {
                paths.push(path);
            }
        }
        paths
    }
}

/// The entries of `folder` whose name starts with `prefix`, sorted.
fn children(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries
        .filter(|entry| entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes()))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}

/// The entries of `folder` whose name is `prefix` and a version, by falling major version.
fn newest_first(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let major = |path: &PathBuf| {
        path.file_name()?.to_str()?.strip_prefix(prefix)?.split('.').next()?.parse::<u32>().ok()
    };
    let mut paths = children(folder, prefix);
    paths.retain(|path| major(path).is_some());
    paths.sort_by_key(|path| Reverse(major(path)));
    paths
}

/// The `PREFIX` of each `PREFIX/bin/program`.
fn prefixes_of(programs: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    programs.into_iter().filter_map(|path| Some(path.parent()?.parent()?.to_owned())).collect()
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::symlink;

    use super::*;

    /// The candidates of `own/bin/gpupasses` on a machine that has `files`, and `variables` with
    /// paths under its root. A file `LINK -> TARGET` is a symbolic link.
    fn candidates(library: Library, variables: &[(&str, &str)], files: &[&str]) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        let root = &folder.path().canonicalize().unwrap();
        for file in files {
            let link = file.split_once(" -> ");
            let path = root.join(link.map_or(*file, |(name, _)| name));
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            match link {
                Some((_, target)) => symlink(target, path).unwrap(),
                None => fs::write(path, "").unwrap(),
            }
        }
        let variable = |name: &str| {
            let (_, value) = variables.iter().find(|(key, _)| *key == name)?;
            Some(if value.is_empty() { OsString::new() } else { root.join(value).into() })
        };
        let program = || Some(root.join("own/bin/gpupasses"));
        let environment = Environment { variable: &variable, root, program: &program };
        let relative = |path: PathBuf| {
            path.parent().unwrap().strip_prefix(root).unwrap().display().to_string()
        };
        environment.candidates(library).into_iter().map(relative).collect()
    }

    #[test]
    fn libdevice_is_sought_by_variable_then_path_then_in_fixed_places() {
        let variables = [
            ("CUDA_ROOT", "c"),
            ("CUDA_PATH", "b"),
            ("CUDA_HOME", "a"),
            ("CONDA_PREFIX", "conda"),
            ("PATH", "sdk/bin"),
        ];
        let roots = ["a", "b", "c", "conda", "sdk", "usr/local/cuda", "opt/cuda", "usr/lib/cuda"];
        assert_eq!(
            candidates(Library::Libdevice, &variables, &["sdk/bin/nvcc"]),
            roots.map(|root| format!("{root}/nvvm/libdevice"))
        );
    }

    #[test]
    fn libdevice_is_sought_in_the_wheels_of_both_cuda_versions() {
        let installs = [
            "venv/lib/python3.12/site-packages",
            "home/.local/lib/python3.11/site-packages",
            "home/.pyenv/versions/3.13.1/lib/python3.13/site-packages",
            "usr/local/lib/python3.11/dist-packages",
        ];
        let files = installs.map(|packages| format!("{packages}/anything"));
        let variables = [("VIRTUAL_ENV", "venv"), ("HOME", "home")];
        let found =
            candidates(Library::Libdevice, &variables, &files.each_ref().map(String::as_str));
        let wheels = installs.map(|packages| {
            ["cu13", "cuda_nvcc"].map(|wheel| format!("{packages}/nvidia/{wheel}/nvvm/libdevice"))
        });
        assert_eq!(found[3..], wheels.concat());
    }

    #[test]
    fn rocm_is_sought_in_every_layout() {
        let variables = [
            ("HIP_DEVICE_LIB_PATH", "hip"),
            ("DEVICE_LIB_PATH", "device"),
            ("ROCM_PATH", "rocm"),
            ("CONDA_PREFIX", "conda"),
        ];
        let found = candidates(Library::Ocml, &variables, &[]);
        assert_eq!(
            found[..4],
            ["hip", "device", "rocm/amdgcn/bitcode", "rocm/lib/llvm/amdgcn/bitcode"]
        );
        let debian = format!("usr/lib/{}-linux-gnu/amdgcn/bitcode", env::consts::ARCH);
        for place in ["conda/lib/amdgcn/bitcode", "opt/rocm/amdgcn/bitcode", &debian] {
            assert!(found.iter().any(|folder| folder == place), "{place}");
        }
    }

    #[test]
    fn libdevice_is_sought_beside_the_target_of_a_link_to_ptxas() {
        let files = [
            "sdk/bin/ptxas",
            "links/ptxas -> ../sdk/bin/ptxas",
            "a/bin/ptxas -> ../../links/ptxas",
        ];
        let found = candidates(Library::Libdevice, &[("PATH", "a/bin")], &files);
        assert_eq!(found[..2], ["a/nvvm/libdevice", "sdk/nvvm/libdevice"]);
    }

    #[test]
    fn wheels_are_sought_where_pip_has_put_the_command() {
        for packages in ["own/lib/python3.12/site-packages", "own"] {
            let files = [&*format!("{packages}/gpupasses/__init__.py")];
            let libdevice = format!("{packages}/nvidia/cu13/nvvm/libdevice");
            assert!(candidates(Library::Libdevice, &[], &files).contains(&libdevice));
            let rocm = format!("{packages}/_rocm_sdk_core/lib/llvm/amdgcn/bitcode");
            assert!(candidates(Library::Ocml, &[], &files).contains(&rocm));
        }
    }

    #[test]
    fn rocm_is_sought_beside_each_clang_from_the_newest_on() {
        let folders = [
            "rocm/lib/llvm/lib/clang/20/lib/amdgcn/bitcode",
            "rocm/lib/llvm/lib/clang/17.0.0/lib/amdgcn/bitcode",
            "opt/rocm/lib/llvm/lib/clang/19/lib/amdgcn/bitcode",
            "usr/lib/clang/18/amdgcn/bitcode",
            "usr/lib/clang/9/amdgcn/bitcode",
            "usr/lib/llvm-21/lib/clang/21/amdgcn/bitcode",
            "usr/lib/llvm-17/lib/clang/17/amdgcn/bitcode",
            "venv/lib/python3.12/site-packages/_rocm_sdk_core/lib/llvm/amdgcn/bitcode",
        ];
        let files = folders.map(|folder| format!("{folder}/ocml.bc"));
        let variables = [("ROCM_PATH", "rocm"), ("VIRTUAL_ENV", "venv")];
        let mut found =
            candidates(Library::Ocml, &variables, &files.each_ref().map(String::as_str));
        found.retain(|folder| folders.contains(&folder.as_str()));
        assert_eq!(found, folders);
    }

    #[test]
    fn empty_and_repeated_variables_add_nothing() {
        let variables = [("CUDA_HOME", ""), ("PATH", ""), ("CUDA_PATH", "usr/local/cuda")];
        assert_eq!(
            candidates(Library::Libdevice, &variables, &[]),
            candidates(Library::Libdevice, &[], &[])
        );
    }
}
