fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // In the wrong LLVM a missing function must not stop `dlopen`: the plugin explains itself.
    println!("cargo::rustc-link-arg-cdylib=-Wl,-z,lazy");
    // The logger and the libraries that have been read last as long as the process.
    println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
    // Tests link libLLVM, which the loader finds by itself only under /usr.
    let libdir = std::env::var("DEP_GPUPASSES_SHIM_LIBDIR").unwrap_or_default();
    if !libdir.starts_with("/usr/") {
        println!("cargo::rustc-link-arg=-Wl,-rpath,{libdir}");
    }
}
