//! The Rust API, and what only a module in memory or a long-lived process can show.

use std::{env, fs, thread};

use gpupasses::Error;
use gpupasses::tooling::{machine_ref, module_ref};
use gpupasses_bridge::ir::{Module, OwnedContext, OwnedModule};
use gpupasses_bridge::machine::{CodeKind, OwnedMachine};
use gpupasses_bridge::process::start_back_ends;

gpupasses_bridge::link_llvm!();

fn machine(triple: &str, cpu: &str) -> OwnedMachine {
    static STARTED: std::sync::Once = std::sync::Once::new();
    STARTED.call_once(start_back_ends);
    OwnedMachine::new(triple, cpu, "", 2).unwrap()
}

fn amdgpu(cpu: &str) -> OwnedMachine {
    machine("amdgcn-amd-amdhsa", cpu)
}

fn nvptx() -> OwnedMachine {
    machine("nvptx64-nvidia-cuda", "sm_90")
}

/// Runs `pipeline` on `ir` after `edit`, and returns the IR once the back end has accepted it.
fn run_edited(
    ir: &str,
    machine: &OwnedMachine,
    pipeline: &str,
    edit: impl Fn(Module),
) -> Result<String, Error> {
    let context = OwnedContext::default();
    let module = OwnedModule::parse(context.get(), "test", ir.as_bytes()).unwrap();
    edit(module.get());
    gpupasses::run(module_ref(module.get()), Some(machine_ref(machine.get())), pipeline, None)?;
    module.get().verify().unwrap();
    let result = module.get().to_string();
    machine.get().emit(module.get(), CodeKind::Assembly).unwrap();
    Ok(result)
}

fn run(ir: &str, machine: &OwnedMachine, pipeline: &str) -> Result<String, Error> {
    run_edited(ir, machine, pipeline, |_| {})
}

fn calling(callee: &str, ty: &str) -> String {
    format!(
        "declare {ty} @{callee}({ty})\ndefine {ty} @f({ty} %x) {{ %r = call {ty} @{callee}({ty} %x)\n ret {ty} %r }}"
    )
}

#[test]
fn misnamed_ballots_get_the_name_and_width_of_the_wave() {
    let cases = [
        (".w64", "i64", "gfx90a", "%r = call i64 @llvm.amdgcn.ballot.i64(i1 %vote)"),
        (".w32", "i32", "gfx1100", "%r = call i32 @llvm.amdgcn.ballot.i32(i1 %vote)"),
        ("", "i64", "gfx90a", "%r = call i64 @llvm.amdgcn.ballot.i64(i1 %vote)"),
        (".i32", "i64", "gfx1100", "%r = zext i32"),
        (".w64", "i64", "gfx1100", "%r = zext i32"),
        (".w32", "i32", "gfx90a", "%r = trunc i64"),
    ];
    for (suffix, ty, cpu, expected) in cases {
        let ir = format!(
            "declare {ty} @ballot(i1)\ndefine {ty} @f(i1 %vote) {{ %r = call {ty} @ballot(i1 %vote)\n ret {ty} %r }}"
        );
        let misname = |module: Module| {
            module.function("ballot").unwrap().set_name(&format!("llvm.amdgcn.ballot{suffix}"));
            assert!(module.verify().is_err(), "the verifier accepts {suffix}");
        };
        let result = run_edited(&ir, &amdgpu(cpu), "amdgpu-fix-ballot", misname).unwrap();
        assert!(result.contains(expected), "{suffix} on {cpu}: {result}");
        assert_eq!(result.matches("declare").count(), 1, "{result}");
    }
}

#[test]
fn a_ballot_that_is_not_declared_convergent_is_still_so() {
    let ir = "declare i64 @ballot(i1) memory(none) nounwind willreturn
              define i64 @f(i1 %vote) { %r = call i64 @ballot(i1 %vote)\n ret i64 %r }";
    let rename =
        |module: Module| module.function("ballot").unwrap().set_name("llvm.amdgcn.ballot.i64");
    let result = run_edited(ir, &amdgpu("gfx90a"), "gpu-infer-convergent", rename).unwrap();
    assert!(result.contains("; Function Attrs: convergent\ndefine i64 @f("), "{result}");
}

#[test]
fn the_machine_settles_the_wave_size() {
    let ir = "declare i32 @llvm.amdgcn.wavefrontsize()
              define i32 @f() { %r = call i32 @llvm.amdgcn.wavefrontsize()\n ret i32 %r }";
    assert!(run(ir, &amdgpu("gfx90a"), "gpu-legalize").unwrap().contains("ret i32 64"));
    assert!(run(ir, &amdgpu("gfx1030"), "default<O0>").unwrap().contains("ret i32 32"));
}

#[test]
fn errors_come_back_as_text() {
    let sine = calling("llvm.sin.f128", "fp128");
    let refused = run(&sine, &nvptx(), "default<O2>").unwrap_err();
    assert!(
        matches!(&refused, Error::Refused(text) if text.matches("on fp128").count() == 1),
        "{refused}"
    );
    assert!(matches!(run(&sine, &nvptx(), "no-such-pass"), Err(Error::Pipeline(_))));

    let circular = "define i32 @f() { %x = add i32 %x, 1\n ret i32 %x }";
    assert!(matches!(run(circular, &nvptx(), "gpu-legalize"), Err(Error::InvalidModule(_))));
    let for_amd = |module: Module| module.set_triple("amdgcn-amd-amdhsa");
    assert!(matches!(
        run_edited(&sine, &nvptx(), "gpu-legalize", for_amd),
        Err(Error::InvalidModule(_))
    ));
}

#[test]
#[ignore = "needs the vendor libraries; scripts/test includes it"]
fn a_library_is_read_once_and_a_failure_never_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("libdevice.10.bc");
    let link = || {
        run(
            &calling("__nv_erf", "double"),
            &nvptx(),
            &format!("gpu-legalize<libdevice={}>", path.display()),
        )
    };
    assert!(link().unwrap_err().to_string().contains("No such file"));
    fs::write(&path, "BC").unwrap();
    assert!(link().unwrap_err().to_string().contains("damaged"));
    fs::copy(env::var_os("GPUPASSES_LIBDEVICE").unwrap(), &path).unwrap();
    let linked = link().unwrap();
    fs::remove_file(&path).unwrap();
    assert_eq!(link().unwrap(), linked);
}

#[test]
#[ignore = "needs the vendor libraries; scripts/test includes it"]
fn eight_threads_get_what_one_gets() {
    let work = || {
        let ir = calling("llvm.sin.v3f64", "<3 x double>");
        [nvptx(), amdgpu("gfx90a")].map(|machine| run(&ir, &machine, "default<O2>").unwrap())
    };
    let results: Vec<_> = thread::scope(|scope| {
        let threads: Vec<_> = (0..8).map(|_| scope.spawn(work)).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert_eq!(results, vec![work(); 8]);
}
