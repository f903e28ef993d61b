//! The processors that each back end knows, and which of them have each of its intrinsics. The
//! README beside this file explains the tables.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use gpupasses_bridge::LLVM_MAJOR;
use gpupasses_bridge::command_line::uses_global_isel;
use gpupasses_bridge::ir::Function;
use gpupasses_bridge::target::AmdProcessor;

use super::Gpu;

/// A processor that this LLVM knows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Processor {
    pub name: &'static str,
    /// Its default PTX version, or its default wave size.
    pub default_setting: u32,
    /// Its place among the back end's processors, from the oldest.
    rank: usize,
}

/// The processors that have an intrinsic.
pub struct Support {
    gpu: Gpu,
    /// Ranks, each range with its lowest PTX version or only wave size, if it has one.
    ranges: Vec<(RangeInclusive<usize>, Option<u32>)>,
}

struct Tables {
    processors: Vec<Processor>,
    /// By the name, and the overload or an empty one.
    intrinsics: HashMap<(&'static str, &'static str), &'static str>,
}

/// The name and the value of each row that holds for this LLVM.
fn rows(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    table.lines().filter_map(|line| {
        let (versions, row) = line.split_once(' ')?;
        let (first, last) = versions.split_once('-')?;
        (number(first)..=number(last)).contains(&LLVM_MAJOR).then(|| row.split_once(' '))?
    })
}

fn number(text: &str) -> u32 {
    text.parse().expect("the tables are well formed")
}

impl Tables {
    fn parse(processors: &'static str, intrinsics: &'static str) -> Self {
        let processor =
            |(rank, (name, default))| Processor { name, default_setting: number(default), rank };
        let intrinsics = rows(intrinsics).flat_map(|(key, value)| {
            let (name, overloads) = key.split_once('/').unwrap_or((key, ""));
            overloads.split(',').map(move |overload| ((name, overload), value))
        });
        Self {
            processors: rows(processors).enumerate().map(processor).collect(),
            intrinsics: intrinsics.collect(),
        }
    }

    fn of(gpu: Gpu) -> &'static Self {
        static NVPTX: OnceLock<Tables> = OnceLock::new();
        static AMDGPU: OnceLock<Tables> = OnceLock::new();
        match gpu {
            Gpu::Nvptx => NVPTX.get_or_init(|| {
                Self::parse(
                    include_str!("nvptx_processors.txt"),
                    include_str!("nvptx_intrinsics.txt"),
                )
            }),
            Gpu::Amdgpu => AMDGPU.get_or_init(|| {
                Self::parse(
                    include_str!("amdgpu_processors.txt"),
                    include_str!("amdgpu_intrinsics.txt"),
                )
            }),
        }
    }
}

impl Gpu {
    /// From the oldest to the newest.
    pub fn processors(self) -> &'static [Processor] {
        &Tables::of(self).processors
    }

    /// The processor called `name`, which may be an old alias such as `fiji`.
    pub fn processor(self, name: &str) -> Option<Processor> {
        let find = |name: &str| self.processors().iter().copied().find(|each| each.name == name);
        find(name).or_else(|| {
            let isa = AmdProcessor::named(name)?;
            find(&format!("gfx{}{}{:x}", isa.major, isa.minor, isa.stepping))
        })
    }

    /// The processors that the back end treats most like no processor, or like an unknown one.
    pub fn stand_in_processors(self, is_unnamed: bool) -> impl Iterator<Item = Processor> {
        let names: &[_] = match self {
            Self::Nvptx if is_unnamed => &["sm_30"],
            Self::Nvptx => &["sm_20"],
            Self::Amdgpu => &["gfx600", "gfx700"],
        };
        names.iter().filter_map(move |name| self.processor(name))
    }

    /// The newest processor's name, without the suffix of a variant.
    pub fn newest_processor(self) -> &'static str {
        let mut names = self.processors().iter().map(|processor| processor.name);
        names.rfind(|name| name.ends_with(char::is_numeric)).expect("a back end has processors")
    }

    /// Who has some overload of the back end's own `intrinsic`. `None` if all may.
    pub fn support_of_any_overload(self, intrinsic: &str) -> Option<Support> {
        let name = self.without_prefix(intrinsic)?;
        let ends = name.rmatch_indices('.').map(|(end, _)| end);
        let mut prefixes = [name].into_iter().chain(ends.map(|end| &name[..end]));
        let text = prefixes.find_map(|prefix| self.row(prefix, ""))?;
        (text != "all").then(|| Support::parse(self, text))
    }

    /// Who has the overload that `declaration` is. `None` if all may.
    pub fn support_of(self, declaration: Function) -> Option<Support> {
        let intrinsic = declaration.intrinsic()?;
        let name = self.without_prefix(intrinsic)?;
        // The tables are SelectionDAG's, and GlobalISel takes other types.
        match self.row(name, &overload_of(declaration)).filter(|_| !uses_global_isel()) {
            Some(text) => (text != "all").then(|| Support::parse(self, text)),
            None => self.support_of_any_overload(intrinsic),
        }
    }

    fn row(self, name: &str, overload: &str) -> Option<&'static str> {
        let rows: &HashMap<(&str, &str), &'static str> = &Tables::of(self).intrinsics;
        rows.get(&(name, overload)).copied()
    }

    fn without_prefix(self, intrinsic: &str) -> Option<&str> {
        intrinsic.strip_prefix(match self {
            Self::Nvptx => "llvm.nvvm.",
            Self::Amdgpu => "llvm.amdgcn.",
        })
    }
}

/// The overloaded types in the name of an intrinsic's declaration, apart from pointers: `v8f32.i32`.
pub fn overload_of(declaration: Function) -> String {
    let name = declaration.name();
    let suffix = name.get(declaration.intrinsic().map_or(0, str::len)..).unwrap_or_default();
    let is_pointer =
        |ty: &str| ty.strip_prefix('p').is_some_and(|space| space.parse::<u32>().is_ok());
    let types: Vec<_> = suffix.split('.').filter(|ty| !ty.is_empty() && !is_pointer(ty)).collect();
    types.join(".")
}

impl Support {
    fn parse(gpu: Gpu, text: &str) -> Self {
        let rank = |name: &str, open_end| match name {
            "" | "all" => open_end,
            _ => gpu.processor(name).expect("the tables agree").rank,
        };
        let ranges = text.split(' ').filter(|&range| range != "none").map(|range| {
            let (span, condition) = range.split_once(':').unzip();
            let span = span.unwrap_or(range);
            let (first, last) = span.split_once("..").unwrap_or((span, span));
            (rank(first, 0)..=rank(last, usize::MAX), condition.map(number))
        });
        Self { gpu, ranges: ranges.collect() }
    }

    pub fn includes(&self, processor: Processor) -> bool {
        self.ranges.iter().any(|(ranks, _)| ranks.contains(&processor.rank))
    }

    /// The lowest PTX version, or the only wave size, with which `processor` has the intrinsic.
    pub fn condition(&self, processor: Processor) -> Option<u32> {
        self.ranges.iter().find(|(ranks, _)| ranks.contains(&processor.rank))?.1
    }

    pub fn processors(&self) -> impl DoubleEndedIterator<Item = Processor> {
        self.gpu.processors().iter().copied().filter(|&each| self.includes(each))
    }

    /// A processor to suggest to a user of `current`: the next that has the intrinsic, or else the
    /// last that had it.
    pub fn nearest(&self, current: Processor) -> Option<Processor> {
        let real = || self.processors().filter(|each| !each.name.ends_with("generic"));
        real().find(|each| each.rank > current.rank).or_else(|| real().next_back())
    }
}
