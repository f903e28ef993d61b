//! Operands of the wrong type, count or owner.

use gpupasses_bridge::ir::*;

use crate::{assert_panics, with_fixture, with_fixture_in};

#[test]
fn instructions_check_their_operands() {
    with_fixture(|t| {
        let [i, x, p, v, s] = ["i", "x", "p", "v", "s"].map(|name| t.parameter(name));
        let void = t.context().void();
        t.build(|b| {
            assert_panics("no FAdd of i32", || b.binary(Opcode::FAdd, i, i));
            assert_panics("no Add of float", || b.binary(Opcode::Add, x, x));
            assert_panics("no Add of i32 and float", || b.binary(Opcode::Add, i, x));
            assert_panics("no Load of i32", || b.binary(Opcode::Load, i, i));
            assert_panics("no fneg of i32", || b.negate_float(i));
            assert_panics("no Trunc from i32 to i64", || b.cast(Opcode::Trunc, i, t.int(64)));
            assert_panics("no Add from i32", || b.cast(Opcode::Add, i, t.int(64)));
            assert_panics("there is no", || b.reinterpret(s, t.int(64)));
            assert_panics("no icmp of float", || b.compare_ints(IntPredicate::Eq, x, x));
            assert_panics("no fcmp of i32", || b.compare_floats(FloatPredicate::Oeq, i, i));
            assert_panics("no select", || b.select(i, x, x));
            assert_panics("has no lane 2", || b.lane(v, 2));
            assert_panics("i32 has no lane", || b.lane(i, 0));
            assert_panics("at least one lane", || b.vector(&[]));
            assert_panics("different types", || b.vector(&[i, x]));
            assert_panics("has no field 2", || b.field(s, 2));
            assert_panics("has no field 0", || b.field(v, 0));
            assert_panics("is no i32", || b.aggregate(s.ty(), &[i, i]));
            assert_panics("field 2 of", || b.aggregate(s.ty(), &[i, x, x]));
            assert_panics("i32 is not a pointer", || b.load(i.ty(), i));
            assert_panics("i32 is not a pointer", || b.store(x, i));
            assert_panics("an index cannot be float", || b.element_address(i.ty(), p, x));
            assert_panics("void has no size", || b.element_address(void, p, i));
            assert_panics("void has no size", || b.load(void, p));
            assert_panics("void has no size", || b.stack_slot(void));
            assert_panics("void has no size", || b.phi(void));
        });
        t.module.verify().unwrap();
    });
}

#[test]
fn calls_check_their_signature() {
    with_fixture(|t| {
        let [i, x] = ["i", "x"].map(|name| t.parameter(name));
        let parts = [SignaturePart { ty: i.ty(), origin: None }; 2];
        t.build(|b| {
            assert_panics("do not fit @callee", || b.call(t.function("callee"), &[x]));
            assert_panics("do not fit @callee", || b.call(t.function("callee"), &[]));
            assert_panics("do not fit the sig", || b.call_retyped(t.call("called"), &parts, &[x]));
            assert_panics("needs a result", || b.call_retyped(t.call("called"), &[], &[]));
            for overloads in [&[][..], &[i.ty()], &[x.ty(); 2]] {
                assert_panics("overloads do not fit", || b.intrinsic("llvm.sin", overloads, &[x]));
            }
            assert_panics("this LLVM has no", || b.intrinsic("a", &[], &[]));
            assert_panics("constraints", || b.assembly(i.ty(), "", "=r,r,r", &[i]));
            assert_panics("constraints", || b.barrier(i.ty(), "={", &[]));
        });
        assert_panics("without a value", || t.function("f").add_flag("byval"));
        t.module.verify().unwrap();
    });
}

#[test]
fn edits_check_their_operands() {
    with_fixture(|t| {
        let (b, [i, x, p]) = (t.builder, ["i", "x", "p"].map(|name| t.parameter(name)));
        let (add, phi) = (t.instruction("unused"), t.instruction("merged").as_phi().unwrap());
        let (end, g) = (phi.block(), t.variable("g"));
        assert_panics("has no operand 2", || add.operand(2));
        assert_panics("has no operand 0", || i.operand(0));
        assert_panics("has type float, not i32", || add.set_operand(0, x));
        assert_panics("immediate", || t.instruction("field").set_operand(2, i));
        assert_panics("immediate", || t.instruction("zeros").set_operand(1, t.parameter("c")));
        assert_panics("cannot take float", || phi.add_incoming(x, end));
        assert_panics("power of two", || t.instruction("loaded").set_alignment(0));
        assert_panics("add is not a terminator", || b.end_with_jump(add, end));
        assert_panics("cannot branch on i32", || b.end_with_branch(end.terminator(), i, end, end));
        assert_panics("cannot return void", || b.end_with_return(end.terminator(), None));
        assert_panics("not empty", || b.start_block(end, None));
        assert_panics("has type float, not i32", || i.replace_uses_with(x));
        assert_panics("cannot be replaced", || add.operand(1).replace_uses_with(i));
        assert_panics("a constant uses @g", || g.replace_uses_with(p));
        let expression = t.variable("holder").initializer().unwrap();
        assert_panics("contains it", || g.replace_uses_with(expression));
        t.module.verify().unwrap();
    });
}

#[test]
fn types_and_constants_check_their_parts() {
    with_fixture(|t| {
        let (context, int, i) = (t.context(), t.int(32), t.parameter("i"));
        let (void, label) = (context.void(), t.instruction("slot").block().value().ty());
        assert_panics("no integer of 0 bits", || t.int(0));
        assert_panics("no integer of", || t.int(1 << 24));
        assert_panics("no address space", || context.pointer(1 << 24));
        assert_panics("at least one lane", || int.vector(0));
        assert_panics("valid Lane type", || int.array(1).vector(2));
        assert_panics("valid Element type", || void.array(2));
        assert_panics("valid Field type", || context.structure(&[void]));
        assert_panics("valid Parameter type", || int.function(&[void]));
        assert_panics("valid Parameter type", || int.function(&[label]));
        assert_panics("label has no", || label.poison());
        assert_panics("not a function type", || t.module.add_function("h", int));
        assert_panics("no fixed size", || t.module.size_of(void));
        assert_panics("void has no size", || void.zero());
        assert_panics("not an integer type", || void.const_int(1));
        assert_panics("not a floating-point type", || int.const_float(1.0));
        assert_panics("%i is not a constant", || int.const_array(&[i]));
        assert_panics("is no i64", || t.int(64).const_array(&[int.zero()]));
        assert_panics("do not fit", || int.const_struct(&[]));
        assert_panics("at least one lane", || Value::const_vector(&[]));
        assert_panics("%i is not a constant", || t.variable("g").define_constant(i));
        assert!(int.undef().const_part(0).is_none());
        assert!(int.vector(2).zero().const_part(2).is_none());
    });
}

#[test]
fn a_value_stays_in_its_function() {
    with_fixture(|t| {
        let (n, add) = (t.function("callee").parameters()[0], t.instruction("unused"));
        let elsewhere = t.instruction("which").block();
        assert_panics("another function", || add.set_operand(0, n));
        assert_panics("another function", || add.replace_uses_with(n));
        assert_panics("another function", || t.parameter("i").replace_uses_with(n));
        assert_panics("another function", || t.build(|b| b.freeze(n)));
        assert_panics("another function", || t.build(|b| b.copy(t.instruction("caught"))));
        assert_panics("another function", || {
            t.builder.end_with_jump(add.block().terminator(), elsewhere)
        });
    });
}

#[test]
fn a_value_stays_in_its_module() {
    with_fixture(|t| {
        with_fixture_in(t.context(), |other| {
            let (own, foreign) = (t.variable("g").value(), other.variable("g").value());
            let expression = other.variable("holder").initializer().unwrap();
            let (callee, one) = (other.function("callee"), t.int(32).const_int(1));
            assert_panics("another module", || t.variable("holder").define_constant(expression));
            assert_panics("another module", || own.ty().const_array(&[own, foreign]));
            assert_panics("another module", || own.replace_uses_with(foreign));
            assert_panics("another module", || t.build(|b| b.call(callee, &[one])));
            assert_panics("another module", || t.builder.before(other.instruction("slot"), || ()));
            assert!(one.users().is_empty());
        });
    });
}

#[test]
fn a_value_stays_in_its_context() {
    with_fixture(|t| {
        with_fixture(|other| {
            let (i, foreign) = (t.parameter("i"), other.int(64));
            assert_panics("another context", || t.build(|b| b.freeze(foreign.zero())));
            assert_panics("another context", || t.build(|b| b.cast(Opcode::ZExt, i, foreign)));
            assert_panics("another context", || t.context().structure(&[foreign]));
            assert_panics("another context", || t.module.add_variable("h", foreign, 0));
            assert_panics("another context", || t.module.size_of(foreign));
            assert_panics("another context", || i.take_name_of(other.parameter("x")));
        });
    });
}
