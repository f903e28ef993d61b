//! The processors that each back end knows, and which of them have each of its intrinsics. The
//! README beside this file explains the tables.

use std::collections::HashMap;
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

/// The processors that have an intrinsic, from the oldest. Each has its lowest PTX version or its
/// only wave size, if there is one.
pub struct Support(Vec<(Processor, Option<u32>)>);

/// By an intrinsic's name, and an overload or an empty one.
type Rows<'k> = HashMap<(&'k str, &'k str), &'static str>;

struct Tables {
    processors: Vec<Processor>,
    back_end: Rows<'static>,
    /// What the assembler demands beyond the back end.
    assembler: Rows<'static>,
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

fn intrinsic_rows(table: &'static str) -> Rows<'static> {
    let each_overload = |(key, value): (&'static str, &'static str)| {
        let (name, overloads) = key.split_once('/').unwrap_or((key, ""));
        overloads.split(',').map(move |overload| ((name, overload), value))
    };
    rows(table).flat_map(each_overload).collect()
}

/// The row of the longest run of words with which `name` starts.
fn row_by_prefix(rows: &Rows, name: &str) -> Option<&'static str> {
    let shorter = name.rmatch_indices('.').map(|(end, _)| &name[..end]);
    [name].into_iter().chain(shorter).find_map(|prefix| rows.get(&(prefix, "")).copied())
}

impl Tables {
    fn parse(processors: &'static str, back_end: &'static str, assembler: &'static str) -> Self {
        let processor =
            |(rank, (name, default))| Processor { name, default_setting: number(default), rank };
        Self {
            processors: rows(processors).enumerate().map(processor).collect(),
            back_end: intrinsic_rows(back_end),
            assembler: intrinsic_rows(assembler),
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
                    include_str!("nvptx_ptxas.txt"),
                )
            }),
            Gpu::Amdgpu => AMDGPU.get_or_init(|| {
                Self::parse(
                    include_str!("amdgpu_processors.txt"),
                    include_str!("amdgpu_intrinsics.txt"),
                    "",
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
        self.support(self.without_prefix(intrinsic)?, "")
    }

    /// Who has the overload that `declaration` is. `None` if all may.
    pub fn support_of(self, declaration: Function) -> Option<Support> {
        let name = self.without_prefix(declaration.intrinsic()?)?;
        // The tables are SelectionDAG's, and GlobalISel takes other types.
        let overload = if uses_global_isel() { String::new() } else { overload_of(declaration) };
        self.support(name, &overload)
    }

    fn support(self, name: &str, overload: &str) -> Option<Support> {
        let tables = Tables::of(self);
        let back_end: &Rows = &tables.back_end;
        let selected =
            back_end.get(&(name, overload)).copied().or_else(|| row_by_prefix(back_end, name));
        let rows = [selected, row_by_prefix(&tables.assembler, name)].into_iter().flatten();
        rows.filter(|&text| text != "all")
            .map(|text| Support::parse(self, text))
            .reduce(Support::and)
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
        let all = gpu.processors();
        let rank = |name: &str, open_end| match name {
            "" | "all" => open_end,
            _ => gpu.processor(name).expect("the tables agree").rank,
        };
        let members = text.split(' ').filter(|&range| range != "none").flat_map(|range| {
            let (span, condition) = range.split_once(':').unzip();
            let span = span.unwrap_or(range);
            let (first, last) = span.split_once("..").unwrap_or((span, span));
            let members = &all[rank(first, 0)..=rank(last, all.len() - 1)];
            members.iter().map(move |&processor| (processor, condition.map(number)))
        });
        Self(members.collect())
    }

    /// Those that are in both, each with the higher PTX version.
    fn and(mut self, other: Self) -> Self {
        self.0.retain(|&(processor, _)| other.includes(processor));
        for (processor, condition) in &mut self.0 {
            *condition = other.condition(*processor).max(*condition);
        }
        self
    }

    pub fn includes(&self, processor: Processor) -> bool {
        self.processors().any(|each| each == processor)
    }

    /// The lowest PTX version, or the only wave size, with which `processor` has the intrinsic.
    pub fn condition(&self, processor: Processor) -> Option<u32> {
        self.0.iter().find(|&&(each, _)| each == processor)?.1
    }

    pub fn processors(&self) -> impl DoubleEndedIterator<Item = Processor> {
        self.0.iter().map(|&(processor, _)| processor)
    }

    /// A processor to suggest to a user of `current`: the next that has the intrinsic, or else the
    /// last that had it.
    pub fn nearest(&self, current: Processor) -> Option<Processor> {
        let real = || self.processors().filter(|each| !each.name.ends_with("generic"));
        real().find(|each| each.rank > current.rank).or_else(|| real().next_back())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_names_known_processors() {
        for gpu in [Gpu::Nvptx, Gpu::Amdgpu] {
            let tables = Tables::of(gpu);
            assert!(!tables.back_end.is_empty());
            for (name, &text) in tables.back_end.iter().chain(&tables.assembler) {
                let is_empty = Support::parse(gpu, text).processors().next().is_none();
                assert_eq!(is_empty, text == "none", "{name:?}");
            }
        }
    }
}
