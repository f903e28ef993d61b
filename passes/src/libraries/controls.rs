//! Folds the queries that library code makes about its target: `__nvvm_reflect` in libdevice, and
//! the `__oclc_*` constants in ROCm's libraries.

use gpupasses_bridge::command_line;
use gpupasses_bridge::ir::{Builder, Function, Instruction, Module, Opcode, Value, Variable};

use crate::target::DEFAULT_CODE_OBJECT_VERSION;
use crate::target::{Target, WaveSize};
use crate::transform::propagate::propagate;

pub struct Controls<'a, 'c> {
    /// The user's module, whose flags and own `__oclc_*` definitions take precedence.
    pub module: Module<'c>,
    pub target: &'a Target,
    /// Whether the code may differ between processors in more than its speed.
    pub needs_processor: bool,
}

pub fn is_control(variable: Variable) -> bool {
    variable.is_declaration() && variable.name().starts_with("__oclc_")
}

/// `value` with its casts and zero offsets stripped.
fn base_address(value: Value) -> Value {
    let is_same_address = match value.opcode() {
        Some(Opcode::AddrSpaceCast | Opcode::BitCast) => true,
        Some(Opcode::GetElementPtr) => value.operands().skip(1).all(Value::is_zero),
        _ => false,
    };
    if is_same_address && value.is_constant() { base_address(value.operand(0)) } else { value }
}

/// The value that `-nvvm-reflect-add` gives `query`. The last mention counts, as in LLVM.
fn reflect_setting(query: &str) -> Option<u32> {
    command_line::reflect_settings()
        .iter()
        .rev()
        .find_map(|setting| setting.strip_prefix(query)?.strip_prefix('=')?.trim().parse().ok())
}

impl Controls<'_, '_> {
    fn reflect(&self, query: &str) -> i64 {
        if let Some(value) = reflect_setting(query) {
            return value.into();
        }
        match query {
            "__CUDA_ARCH" => i64::from(self.target.sm()) * 10,
            "__CUDA_FTZ" => i64::from(
                self.target.flushes_f32() || self.module.flag("nvvm-reflect-ftz") == Some(1),
            ),
            // With 0, `__nv_sqrtf` and `__nv_hypotf` would use an approximate square root.
            "__CUDA_PREC_SQRT" => self.module.flag("nvvm-reflect-prec-sqrt").unwrap_or(1),
            _ => 0,
        }
    }

    /// The value of the constant called `name`, if the target determines it.
    pub fn constant(&self, name: &str) -> Option<i64> {
        let defined = self.module.variable(name).and_then(Variable::initializer);
        if let Some(value) = defined.and_then(Value::as_int) {
            return Some(value);
        }
        let wave =
            || WaveSize::BOTH.into_iter().find(|size| self.target.has_feature(size.feature()));
        Some(match name.strip_prefix("__oclc_")? {
            "ISA_version" => match self.target.amd_processor() {
                // LLVM numbers it 9.4.0, but it runs only on gfx942 and later. The library and LLVM
                // agree on the other generic processors.
                _ if self.target.cpu == "gfx9-4-generic" => 9402,
                Some(isa) => i64::from(isa.major * 1000 + isa.minor * 100 + isa.stepping),
                None if self.needs_processor => return None,
                None => 0,
            },
            "ABI_version" => (self.module.flag("amdhsa_code_object_version"))
                .or(self.module.flag("amdgpu_code_object_version"))
                .or_else(|| Some(100 * i64::from(command_line::code_object_version()?)))
                .unwrap_or(DEFAULT_CODE_OBJECT_VERSION),
            "wavefrontsize64" => i64::from(wave()? == WaveSize::Wave64),
            "wavefrontsize_log2" => wave()?.lanes().ilog2().into(),
            "daz_opt" => self.target.flushes_f32().into(),
            "correctly_rounded_sqrt32" => 1,
            "finite_only_opt" | "unsafe_math_opt" => 0,
            _ => return None,
        })
    }

    /// `None` unless `instruction` is a query. Otherwise its value or, if the target does not
    /// determine that, the name of the constant.
    fn answer(&self, instruction: Instruction) -> Option<Result<i64, String>> {
        instruction.ty().int_bits().filter(|_| instruction.ty() == instruction.ty().scalar())?;
        if instruction.is(Opcode::Load) {
            let name = base_address(instruction.operand(0))
                .as_variable()
                .filter(|&v| is_control(v))?
                .name();
            return Some(self.constant(&name).ok_or(name));
        }
        let call = instruction.as_call()?;
        if !matches!(call.callee()?.name().as_str(), "__nvvm_reflect" | "llvm.nvvm.reflect") {
            return None;
        }
        let query = base_address(*call.arguments().first()?).as_variable()?.initializer()?;
        Some(Ok(self.reflect(&query.as_c_string()?)))
    }

    /// Folds the queries in `function`, and erases the code for other targets. The error names a
    /// constant that the target does not determine.
    pub fn specialize<'f>(
        &self,
        builder: Builder<'f>,
        function: Function<'f>,
    ) -> Result<(), String> {
        let answer = |query: Instruction<'f>| Some((query, self.answer(query)?));
        let answers: Vec<_> = (function.instructions().filter_map(answer))
            .filter_map(|(query, answer)| {
                Some((query.value(), query.ty().const_int(answer.ok()?.into())))
            })
            .collect();
        if !answers.is_empty() {
            propagate(builder, function, &answers, &mut |_| None);
        }
        // `__nvvm_reflect` is not always declared free of side effects, so its calls remain after
        // their uses are replaced.
        let remaining: Vec<_> = function.instructions().filter_map(answer).collect();
        for (query, answer) in remaining {
            answer?;
            query.erase();
        }
        Ok(())
    }
}
