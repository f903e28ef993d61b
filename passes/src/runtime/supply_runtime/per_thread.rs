//! Variables such as `errno`, which each thread needs for itself. No GPU has thread-local storage,
//! so each is an array in shared memory, with an element for every thread that a block can have.

use gpupasses_bridge::ir::{Type, Value, Variable};

use super::frame::Frame;
use crate::emit::{Int, supplied};
use crate::target::Gpu;
use crate::target::spaces::SHARED;

const MOST_THREADS: u64 = 1024;
/// Where an HSA dispatch packet has the workgroup's size, as 16 bits for each axis.
const PACKET_SIZE_OFFSET: u64 = 4;

fn index_in_block<'c>(frame: Frame<'_, 'c>) -> Int<'c> {
    let builder = frame.builder();
    let read = |name: &str| builder.intrinsic(name, &[], &[]);
    let id = |axis: char| match frame.cx.gpu {
        Gpu::Nvptx => Int::new(builder, read(&format!("llvm.nvvm.read.ptx.sreg.tid.{axis}"))),
        Gpu::Amdgpu => Int::new(builder, read(&format!("llvm.amdgcn.workitem.id.{axis}"))),
    };
    let size = |axis: char| match frame.cx.gpu {
        Gpu::Nvptx => Int::new(builder, read(&format!("llvm.nvvm.read.ptx.sreg.ntid.{axis}"))),
        Gpu::Amdgpu => {
            let offset = PACKET_SIZE_OFFSET + 2 * u64::from(axis == 'y');
            frame.at(read("llvm.amdgcn.dispatch.ptr")).skip(offset).load(16).resize_unsigned(32)
        }
    };
    (id('z') * size('y') + id('y')) * size('x') + id('x')
}

/// The address of this thread's variable `name`. It starts with no particular value.
pub fn address<'c>(frame: Frame<'_, 'c>, name: &str, ty: Type<'c>) -> Value<'c> {
    let contents = ty.array(MOST_THREADS).undef();
    let all = supplied::variable(frame.cx.module, name, SHARED, contents, Variable::define);
    frame.generic(frame.builder().element_address(ty, all.value(), index_in_block(frame).value))
}

pub fn errno_location<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    Some(address(frame, "errno", frame.int_type(32)))
}
