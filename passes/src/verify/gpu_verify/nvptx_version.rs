//! A PTX version that is too low for the module. Only the host can raise it.

use super::provisional::Provisional;
use crate::analysis::ptx_needs::highest_ptx_need;
use crate::framework::context::Cx;
use crate::framework::report::Site;
use crate::target::Gpu;
use crate::target::intrinsics::is_reflection;
use crate::target::ptx_version::PtxVersion;

pub fn check<'c>(cx: &Cx<'c>, provisional: &mut Provisional<'c>) -> Option<()> {
    let function = *cx.functions().first().filter(|_| cx.gpu == Gpu::Nvptx)?;
    let target = cx.compiled_target(function);
    let generator = cx.placement.code_generator.as_deref();
    let given = match generator {
        Some(generator) if generator.chooses_ptx_version => return None,
        Some(_) => PtxVersion::of(&target)?,
        // clang and rustc write their machine's version into each function.
        None => PtxVersion::asked_by(target.features())?.max(PtxVersion::first_with(&target.cpu)?),
    };
    let drops_debug_sections = generator.is_some_and(|generator| generator.drops_debug_sections);
    let need =
        highest_ptx_need(cx.module, cx.gpu.processor(&target.cpu)?, given, drops_debug_sections)?;
    // The back end may delete it after a test of the architecture.
    if need.instruction.is_some_and(|each| each.function().calls().any(is_reflection)) {
        return None;
    }
    let (cause, version, feature) = (need.cause, need.version, need.version.feature());
    provisional.push(
        Site { owner: need.owner, location: need.instruction.and_then(|each| each.location()) },
        format!(
            "{cause} needs PTX {version}, not {given}; pass -mattr={feature} to llc, --cuda-feature={feature} to clang, -Ctarget-feature={feature} to rustc or --features {feature} to gpupasses"
        ),
    );
    Some(())
}
