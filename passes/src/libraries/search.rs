//! The search paths for the vendors' libraries and programs.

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
}

impl Environment<'_> {
    pub fn of_process() -> Self {
        Self { variable: &|name| env::var_os(name), root: Path::new("/") }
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

    /// The parent of each folder on `PATH` that holds one of `programs`.
    fn installs_of(&self, programs: &[&str]) -> Vec<PathBuf> {
        let has_one =
            |folder: &PathBuf| programs.iter().any(|program| folder.join(program).is_file());
        let folders = self.path_list("PATH").into_iter().filter(has_one);
        folders.filter_map(|folder| Some(folder.parent()?.to_owned())).collect()
    }

    /// The folders that pip installs into. Asking Python would take longer than compiling a kernel.
    fn python_packages(&self) -> Vec<PathBuf> {
        let home = self.path("HOME");
        let pyenv = self.path("PYENV_ROOT").or(home.as_ref().map(|home| home.join(".pyenv")));
        let prefixes = [
            self.paths(&["VIRTUAL_ENV", "CONDA_PREFIX"]),
            home.iter().map(|home| home.join(".local")).collect(),
            self.installs_of(&["python3"]),
            pyenv.iter().flat_map(|pyenv| children(&pyenv.join("versions"), "")).collect(),
            self.fixed(&["usr/local", "usr"]),
        ];
        let pythons = prefixes
            .concat()
            .into_iter()
            .flat_map(|prefix| children(&prefix.join("lib"), "python3"));
        let packages = pythons
            .flat_map(|python| ["site-packages", "dist-packages"].map(|name| python.join(name)));
        self.path_list("PYTHONPATH")
            .into_iter()
            .chain(packages.filter(|folder| folder.is_dir()))
            .collect()
    }

    /// The folders that may hold CUDA's `bin` and `nvvm`, best first.
    fn cuda_roots(&self) -> Vec<PathBuf> {
        let wheels = self.python_packages().into_iter().flat_map(|packages| {
            ["nvidia/cu13", "nvidia/cuda_nvcc"].map(|wheel| packages.join(wheel))
        });
        [
            self.paths(&["CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CONDA_PREFIX"]),
            self.installs_of(&["nvcc", "ptxas"]),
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

    fn rocm_folders(&self) -> Vec<PathBuf> {
        let layouts = ["amdgcn/bitcode", "lib/llvm/amdgcn/bitcode", "lib/amdgcn/bitcode"];
        let roots =
            [self.paths(&["ROCM_PATH", "CONDA_PREFIX"]), self.fixed(&["opt/rocm"])].concat();
        let debian = format!("usr/lib/{}-linux-gnu/amdgcn/bitcode", env::consts::ARCH);
        [
            self.path_list("HIP_DEVICE_LIB_PATH"),
            self.path_list("DEVICE_LIB_PATH"),
            roots.iter().flat_map(|root| layouts.map(|layout| root.join(layout))).collect(),
            self.fixed(&[&debian]),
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The candidates on a machine that has `files`, and `variables` with paths under its root.
    fn candidates(library: Library, variables: &[(&str, &str)], files: &[&str]) -> Vec<String> {
        let root = tempfile::tempdir().unwrap();
        for file in files.iter().map(|file| root.path().join(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        let variable = |name: &str| {
            let (_, value) = variables.iter().find(|(key, _)| *key == name)?;
            Some(if value.is_empty() { OsString::new() } else { root.path().join(value).into() })
        };
        let environment = Environment { variable: &variable, root: root.path() };
        let relative = |path: PathBuf| {
            path.parent().unwrap().strip_prefix(root.path()).unwrap().display().to_string()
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
    fn empty_and_repeated_variables_add_nothing() {
        let variables = [("CUDA_HOME", ""), ("PATH", ""), ("CUDA_PATH", "usr/local/cuda")];
        assert_eq!(
            candidates(Library::Libdevice, &variables, &[]),
            candidates(Library::Libdevice, &[], &[])
        );
    }
}
