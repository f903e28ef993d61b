//! The machine that prints the body of one C function. Each value is a variable.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Display};

use gpupasses_routines::math::{Function, Library, Tier, Types};
use gpupasses_routines::numbers::{
    Approximation, Bool, Format, Hardware, Machine, State, Table, Type,
};

#[derive(Clone, Copy)]
pub struct Variable {
    number: usize,
    pub ty: Type,
}

impl Display for Variable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "v{}", self.number)
    }
}

impl Variable {
    pub fn format(self) -> Option<Format> {
        match self.ty {
            Type::Float(format) => Some(format),
            Type::Int(_) => None,
        }
    }
}

/// The width of the C type that holds an integer of `bits`. The bits above are kept zero.
pub fn storage_bits(bits: u32) -> u32 {
    assert!(bits <= 128, "C has no integer of {bits} bits");
    bits.next_power_of_two().max(32)
}

pub fn c_type(ty: Type) -> String {
    match ty {
        Type::Int(bits) => format!("u{}", storage_bits(bits)),
        Type::Float(format) if format.bits() > 16 => format.suffix().to_owned(),
        Type::Float(format) => panic!("C cannot compute in {format:?}"),
    }
}

/// `ex2_approx_ftz_f32` for `ex2.approx.ftz.f32`.
pub fn instruction_name(approximation: Approximation, format: Format) -> String {
    approximation.ptx_mnemonic(format).replace('.', "_")
}

pub struct Printer {
    tier: Tier,
    /// These come first, so that a variable outlives its block.
    declarations: RefCell<Vec<String>>,
    statements: RefCell<Vec<String>>,
    name_count: Cell<usize>,
    tuned_constant_count: Cell<usize>,
}

impl Printer {
    pub fn new(tier: Tier) -> Self {
        Self {
            tier,
            declarations: RefCell::default(),
            statements: RefCell::default(),
            name_count: Cell::default(),
            tuned_constant_count: Cell::default(),
        }
    }

    pub fn body(&self) -> String {
        let (declarations, statements) = (self.declarations.borrow(), self.statements.borrow());
        declarations.iter().chain(&*statements).map(|line| format!("  {line}\n")).collect()
    }

    pub fn tuned_constant_count(&self) -> usize {
        self.tuned_constant_count.get()
    }

    fn fresh_number(&self) -> usize {
        self.name_count.replace(self.name_count.get() + 1)
    }

    /// A variable that the caller declares.
    pub fn parameter(&self, ty: Type) -> Variable {
        Variable { number: self.fresh_number(), ty }
    }

    /// A new variable, set to `expression`, which is truncated to the width of an integer.
    pub fn define(&self, ty: Type, expression: impl Display) -> Variable {
        let variable = self.parameter(ty);
        self.declarations.borrow_mut().push(format!("{} {variable};", c_type(ty)));
        self.print(match ty {
            Type::Int(bits) if bits != storage_bits(bits) => {
                format!("{variable} = ({expression}) & ((({})1 << {bits}) - 1);", c_type(ty))
            }
            _ => format!("{variable} = {expression};"),
        });
        variable
    }

    fn print(&self, statement: impl Into<String>) {
        self.statements.borrow_mut().push(statement.into());
    }

    fn assign(&self, targets: &[Variable], values: &[Variable]) {
        for (target, value) in targets.iter().zip(values) {
            self.print(format!("{target} = {value};"));
        }
    }

    fn copy_of<'p, S: State<&'p Self>>(&'p self, state: S) -> S {
        state.map_values(|value| self.define(value.ty, value))
    }
}

impl Machine for &Printer {
    fn if_else<S: State<Self>>(
        self,
        condition: Variable,
        yes: impl FnOnce() -> S,
        no: impl FnOnce() -> S,
    ) -> S {
        self.print(format!("if ({condition}) {{"));
        let result = self.copy_of(yes());
        self.print("} else {");
        self.assign(&result.values(), &no().values());
        self.print("}");
        result
    }

    fn repeat<S: State<Self>>(self, first: S, mut body: impl FnMut(S) -> (S, Bool<Self>)) -> S {
        let state = self.copy_of(first);
        self.print("do {");
        // Copied, because any of them may be one of the variables that are about to change.
        let (next, again) = self.copy_of(body(state));
        self.assign(&state.values(), &next.values());
        self.print(format!("}} while ({});", again.value));
        next
    }

    fn read<const N: usize>(self, table: &Table, first: Variable) -> [Variable; N] {
        let name = format!("{}{}", table.name, self.fresh_number());
        let entries: String = table.entries.iter().map(|entry| format!("{entry:#x}, ")).collect();
        self.declarations.borrow_mut().push(format!("static const u64 {name}[] = {{{entries}}};"));
        let ty = Type::Int(table.bits);
        std::array::from_fn(|offset| self.define(ty, format!("{name}[{first} + {offset}]")))
    }
}

impl Hardware for &Printer {
    fn may_approximate(self) -> bool {
        self.tier != Tier::Portable
    }

    fn approximate(self, approximation: Approximation, x: Variable) -> Variable {
        let format = x.format().expect("a floating-point operand");
        self.define(x.ty, format!("{}({x})", instruction_name(approximation, format)))
    }

    fn tuned_constant(self, index: usize, value: Variable) -> Variable {
        self.tuned_constant_count.set(self.tuned_constant_count().max(index + 1));
        self.define(value.ty, format!("tuned ? tuned[{index}] : {value}"))
    }
}

impl Library for &Printer {
    /// The function's routine in place, or else a call of C's function.
    fn call(self, function: Function, operands: &[Variable]) -> Vec<Variable> {
        let format = operands.iter().find_map(|operand| operand.format()).expect("a real operand");
        let mut routines = [self.tier, Tier::Generic].into_iter();
        if let Some(routine) = routines.find_map(|tier| function.accurate_routine(tier, format)) {
            return routine.run(self, Types::in_c(function, format), operands);
        }
        let (name, _) = (function.row().c_names())
            .find(|&(_, its_format)| its_format == format && super::has_plain_signature(function))
            .unwrap_or_else(|| panic!("{function:?} has no routine, and is no plain C function"));
        let arguments: Vec<_> = operands.iter().map(Variable::to_string).collect();
        vec![self.define(Type::Float(format), format!("{name}({})", arguments.join(", ")))]
    }
}
