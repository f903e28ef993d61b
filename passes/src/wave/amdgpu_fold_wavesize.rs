//! `amdgpu-fold-wavesize`: portable code tests the wave size and has a branch for each. `llc` does
//! not fold the test, so it compiles both branches, and crashes on the one for the other size. This
//! pass folds the size and deletes the dead branch, also in unoptimized code.
//!
//! ```llvm
//! %size = call i32 @llvm.amdgcn.wavefrontsize()
//! %narrow = icmp eq i32 %size, 32
//! br i1 %narrow, label %wave32, label %wave64
//! ; becomes, on gfx90a
//! br label %wave64
//! ```

use std::collections::HashSet;

use gpupasses_bridge::ir::{Call, Function, Value};

use crate::analysis::amdgpu_wave_size::ADVICE;
use crate::framework::context::Cx;
use crate::framework::options::SIZE;
use crate::framework::registry::register;
use crate::framework::report::Site;
use crate::target::Gpu;
use crate::transform::amdgpu_wave_folder::{self as wave, QUERY, WaveFolder};

register! {
    name: c"amdgpu-fold-wavesize",
    summary: "Replace llvm.amdgcn.wavefrontsize by a constant, and delete the dead branch",
    parameters: &[SIZE],
    scope: Function,
    required: true,
    run,
}

/// A parameter of a local function, by its position.
type Parameter<'c> = (Function<'c>, usize);

fn run(cx: &Cx) -> bool {
    let Some(query) = wave::query(cx.module).filter(|_| cx.gpu == Gpu::Amdgpu) else {
        return false;
    };
    let sizes = cx.wave_sizes();
    let mut folder = WaveFolder::new(cx.builder);
    let mut round: Vec<_> = (cx.functions().into_iter())
        .filter(|&function| folder.may_query(function))
        .map(|function| (function, Vec::new()))
        .collect();

    let mut changed = false;
    while !round.is_empty() {
        let mut may_become_constant = Vec::new();
        for (function, known) in round {
            let site = first_query(function).map_or(function.into(), Site::from);
            match sizes.of(function) {
                Ok(Some(size)) => {
                    let non_constant = non_constant_parameters(function);
                    if folder.fold(function, size, known) {
                        // The back end then rejects a conflicting -mattr instead of miscompiling.
                        cx.target(function).with_feature(size.feature()).apply_to(function);
                        cx.remark(site, || {
                            format!(
                                "folded the wave size of {} to {}",
                                function.value(),
                                size.lanes()
                            )
                        });
                        may_become_constant.extend(non_constant);
                        changed = true;
                    }
                }
                Ok(None) => cx.missed(site, || {
                    format!("the wave size of {} is not known; {ADVICE}", function.value())
                }),
                Err(error) => cx.refuse(site, error),
            }
        }
        let mut seen = HashSet::new();
        round = (may_become_constant.into_iter())
            .filter(|&parameter| cx.is_module_pass() && seen.insert(parameter))
            .filter_map(|parameter| Some((parameter.0, vec![constant_argument(parameter)?])))
            .collect();
    }
    if changed {
        cx.erase_later_if_unused(query);
    }
    changed
}

fn first_query(function: Function) -> Option<Call> {
    function.calls().find(|call| call.intrinsic() == Some(QUERY))
}

/// The parameters to which `caller` passes something other than a constant.
fn non_constant_parameters(caller: Function) -> Vec<Parameter> {
    (caller.calls())
        .filter_map(|call| {
            Some((call.callee().filter(|callee| callee.is_local())?, call.arguments()))
        })
        .flat_map(|(callee, arguments)| {
            let non_constant =
                arguments.into_iter().enumerate().filter(|(_, argument)| !argument.is_constant());
            non_constant.map(move |(index, _)| (callee, index))
        })
        .collect()
}

/// The parameter and its value, if every call passes the same constant.
fn constant_argument((callee, index): Parameter) -> Option<(Value, Value)> {
    let parameter = *callee.parameters().get(index)?;
    let mut passed = callee.call_sites().into_iter().map(|call| call.arguments()[index]);
    let first = passed.next().filter(|first| first.as_int().is_some())?;
    let is_known = passed.all(|other| other == first) && !callee.is_address_taken();
    (is_known && parameter.is_used()).then_some((parameter, first))
}
