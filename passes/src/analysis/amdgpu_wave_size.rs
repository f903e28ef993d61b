//! The wave size that each AMDGPU function runs with.

use std::cell::OnceCell;
use std::collections::HashMap;

use gpupasses_bridge::ir::{Function, Module};

use super::graph::closure;
use crate::target::{Gpu, Target, WaveSize};

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum WaveSizeError {
    #[error(
        "the function asks for both wave sizes; keep one of +wavefrontsize32 and +wavefrontsize64 in its features and -mattr"
    )]
    Both,
    #[error("size={} contradicts the function, which runs in waves of {}; drop the parameter, or change the processor or its features", .asked.lanes(), .actual.lanes())]
    Contradicted { asked: WaveSize, actual: WaveSize },
}

/// What an error about an unknown size tells the user to do.
pub const ADVICE: &str = "name the processor (-mcpu or \"target-cpu\"), or pass size=32 or size=64";

/// The size that a function's own features, or else its processor, give it.
pub fn stated_size(target: &Target) -> Result<Option<WaveSize>, WaveSizeError> {
    match WaveSize::BOTH.map(|size| target.has_feature(size.feature())) {
        [true, true] => Err(WaveSizeError::Both),
        [true, false] => Ok(Some(WaveSize::Wave32)),
        [false, true] => Ok(Some(WaveSize::Wave64)),
        [false, false] => Ok(target.amd_processor().map(|processor| {
            if processor.defaults_to_wave32 { WaveSize::Wave32 } else { WaveSize::Wave64 }
        })),
    }
}

pub struct WaveSizes<'c> {
    module: Module<'c>,
    gpu: Gpu,
    /// The value of the parameter `size`.
    asked: Option<WaveSize>,
    /// For each function that states no size, the sizes of its direct and indirect callers. `None`
    /// stands for a calling kernel that states none either.
    inherited: OnceCell<HashMap<Function<'c>, Vec<Option<WaveSize>>>>,
}

impl<'c> WaveSizes<'c> {
    pub fn new(module: Module<'c>, gpu: Gpu, asked: Option<WaveSize>) -> Self {
        Self { module, gpu, asked, inherited: OnceCell::new() }
    }

    /// The size of `function`, or `None` if neither it, its callers nor `size` determine one.
    pub fn of(&self, function: Function<'c>) -> Result<Option<WaveSize>, WaveSizeError> {
        let sizes = match stated_size(&Target::of(self.gpu, function))? {
            Some(size) => vec![Some(size)],
            None => self
                .inherited
                .get_or_init(|| self.inherit())
                .get(&function)
                .cloned()
                .unwrap_or_default(),
        };
        let Some(asked) = self.asked else {
            return Ok(if let [only] = sizes[..] { only } else { None });
        };
        match sizes.into_iter().flatten().find(|&actual| actual != asked) {
            Some(actual) => Err(WaveSizeError::Contradicted { asked, actual }),
            None => Ok(Some(asked)),
        }
    }

    fn inherit(&self) -> HashMap<Function<'c>, Vec<Option<WaveSize>>> {
        let functions = self.module.definitions();
        let stated: HashMap<_, _> = (functions.iter())
            .filter_map(|&function| {
                Some((function, stated_size(&Target::of(self.gpu, function)).ok()??))
            })
            .collect();
        let mut inherited = HashMap::<_, Vec<_>>::new();
        for size in [Some(WaveSize::Wave32), Some(WaveSize::Wave64), None] {
            let has_size = |function: &Function<'c>| {
                stated.get(function).copied() == size && (size.is_some() || function.is_kernel())
            };
            let mut roots: Vec<_> = functions.iter().copied().filter(has_size).collect();
            let inherits =
                |function: &Function<'c>| !stated.contains_key(function) && !function.is_kernel();
            // Any kernel may call a function whose address is taken.
            if roots.iter().any(|root| root.is_kernel()) {
                let escaped = functions
                    .iter()
                    .filter(|function| inherits(function) && function.is_address_taken());
                roots.extend(escaped);
            }
            let callees = |caller: Function<'c>| {
                caller.calls().filter_map(|call| call.called_value().as_function()).filter(inherits)
            };
            for function in closure(roots, callees) {
                inherited.entry(function).or_default().push(size);
            }
        }
        inherited
    }
}
