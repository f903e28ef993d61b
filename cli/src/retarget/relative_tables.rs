//! For position-independent code, LLVM turns a table of pointers into one of 32-bit distances,
//! which no GPU's loader can fill in. This brings back the pointers.

use gpupasses_bridge::ir::{Call, Module, Opcode, OwnedBuilder, Value};

/// The address in an entry of a relative table: `trunc (sub (ptrtoint ADDRESS), (ptrtoint TABLE))`.
fn address_in(entry: Value) -> Option<Value> {
    let steps = [Opcode::Trunc, Opcode::Sub, Opcode::PtrToInt];
    steps.into_iter().try_fold(entry, |value, step| value.is(step).then(|| value.operand(0)))
}

pub fn widen(module: Module) {
    let builder = OwnedBuilder::new(module);
    let (builder, pointer) = (builder.get(), module.context().pointer(0));
    let is_relative_load = |call: &Call| call.intrinsic() == Some("llvm.load.relative");
    for table in module.variables() {
        let mut loads: Vec<_> = table.users().into_iter().filter_map(Value::as_call).collect();
        loads.retain(is_relative_load);
        let Some(entries) = table.initializer().filter(|_| !loads.is_empty()) else { continue };
        let Some(addresses) = entries.operands().map(address_in).collect::<Option<Vec<_>>>() else {
            continue;
        };
        let contents = pointer.const_array(&addresses);
        let widened = table.retype(contents.ty(), Some(contents));
        widened.set_alignment(8);
        for load in loads {
            // The offset counts bytes, and each entry now has twice as many.
            let address = builder.before(*load, || {
                let two_bytes = module.context().int(16);
                builder.load(
                    pointer,
                    builder.element_address(two_bytes, widened.value(), load.operand(1)),
                )
            });
            load.replace_uses_with(address.value());
            load.erase();
        }
    }
}
