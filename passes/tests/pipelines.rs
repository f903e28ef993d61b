//! Pipelines on which `opt` would exit give an error, and their harmless neighbors still run.

mod common;

use common::{TestPass, machine};
use gpupasses::Error;
use gpupasses::tooling::{machine_ref, module_ref};
use gpupasses_bridge::ir::{OwnedContext, OwnedModule};
use gpupasses_bridge::pipeline::{PipelineError, run_pipeline};

const LOOPS: &str = include_str!("../../lit-tests/hosts/Inputs/loops.ir");

fn run(ir: &str, pipeline: &str) -> Result<(), Error> {
    let (context, machine) = (OwnedContext::default(), machine("nvptx64-nvidia-cuda", "sm_90"));
    let module = OwnedModule::parse(context.get(), "test", ir.as_bytes()).unwrap();
    gpupasses::run(module_ref(module.get()), Some(machine_ref(machine.get())), pipeline, None)
}

#[test]
fn a_pass_in_the_wrong_place_is_an_error() {
    let cases = [
        ("function(loop(licm))", "licm needs MemorySSA; write loop-mssa(licm)"),
        ("loop-rotate,lnicm", "lnicm needs MemorySSA"),
        ("cgscc(function<eager-inv>(sroa,loop(indvars,licm)))", "licm needs MemorySSA"),
        ("function(loop-mssa(licm,loop-unroll-full,licm))", "does not preserve MemorySSA"),
        ("function(codegenprepare)", "needs require<profile-summary>"),
        ("msan", "msan does not support nvptx64-nvidia-cuda"),
    ];
    for (pipeline, expected) in cases {
        let error = run(LOOPS, pipeline).unwrap_err();
        assert!(matches!(&error, Error::Pipeline(text) if text.contains(expected)), "{error}");
    }
}

#[test]
fn what_llvm_survives_still_runs() {
    for pipeline in [
        "licm",
        "function(loop-mssa(licm),loop(loop-unroll-full))",
        "function(loop-mssa(loop-rotate),loop(loop-rotate))",
        "require<profile-summary>,function(codegenprepare)",
        "verify,function(verify)",
    ] {
        run(LOOPS, pipeline).unwrap();
    }
    run("define void @f() { ret void }", "function(loop(licm))").unwrap();
}

#[test]
fn verify_returns_its_report() {
    let breaks_module = TestPass::new(|_, module| {
        let quotient = module.function("third").unwrap().instructions().next().unwrap();
        quotient.set_operand(0, quotient.value());
    });
    for pipeline in ["test,verify,instcombine", "test,function(verify,instcombine)"] {
        let context = OwnedContext::default();
        let module = OwnedModule::parse(context.get(), "test", LOOPS.as_bytes()).unwrap();
        let error = run_pipeline(&breaks_module, module.get(), None, pipeline).unwrap_err();
        assert!(
            matches!(&error, PipelineError::BrokenModule(report) if report.contains("Only PHI")),
            "{error}"
        );
    }
}

#[test]
fn a_module_that_a_pass_broke_is_an_error() {
    for pipeline in ["trigger-verifier-error", "trigger-verifier-error,verify"] {
        let error = run(LOOPS, pipeline).unwrap_err();
        assert!(matches!(error, Error::BrokenModule(_)), "{error}");
    }
}

#[test]
fn an_error_outside_any_function_names_none() {
    let error = run(LOOPS, "gpu-legalize<quick>").unwrap_err().to_string();
    assert!(error.starts_with("gpu-legalize: unknown parameter 'quick'"), "{error}");
    let error = run("@g = global i48 ptrtoint (ptr @g to i48)", "gpu-legalize").unwrap_err();
    assert!(error.to_string().starts_with("nvptx-fix-globals: @g: "), "{error}");
}
