fn main() {
    // libLLVM is looked for beside the install, then where it was at build time.
    let libdir = std::env::var("DEP_GPUPASSES_SHIM_LIBDIR").unwrap_or_default();
    println!("cargo::rustc-link-arg=-Wl,-rpath,$ORIGIN/../lib:{libdir}");
}
