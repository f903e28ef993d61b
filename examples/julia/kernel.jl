# Takes the IR of two Julia functions to PTX, through Julia's own libLLVM.
# Usage: julia kernel.jl PATH/TO/libgpupasses.so

using InteractiveUtils: code_llvm
using Libdl

const Lanes = NTuple{4,VecElement{Float32}}
vector_sine(x::Lanes) = ccall("llvm.sin.v4f32", llvmcall, Lanes, (Lanes,), x)
integer_power(x::Float64, n::Int32) = @fastmath x^n

# The library finds LLVM among the process's global symbols.
const libllvm = dlopen(Base.libllvm_path(), RTLD_GLOBAL | RTLD_LAZY)
const libgpupasses = dlopen(ARGS[1])
llvm(name) = dlsym(libllvm, name)

const Handle = Ptr{Cvoid}

"The definition of one function, and the declarations of the intrinsics that it calls."
function ir_of(f, types)
    params = Base.CodegenParams(gcstack_arg = false, safepoint_on_entry = false)
    ir = sprint(io -> code_llvm(io, f, types; dump_module = true, debuginfo = :none, params))
    definition = match(r"^define [^\n]*@julia_.*?^}"ms, ir).match
    declarations = [m.match for m in eachmatch(r"^declare .*@llvm\.(sin|powi).*"m, ir)]
    replace(join([definition; declarations], "\n"), r" #\d+" => "") * "\n"
end

function parse_ir(ir)
    context = ccall(llvm(:LLVMContextCreate), Handle, ())
    buffer = ccall(llvm(:LLVMCreateMemoryBufferWithMemoryRangeCopy), Handle,
        (Cstring, Csize_t, Cstring), ir, sizeof(ir), "kernel")
    mod, message = Ref{Handle}(), Ref{Cstring}()
    failed = ccall(llvm(:LLVMParseIRInContext), Cint,
        (Handle, Handle, Ref{Handle}, Ref{Cstring}), context, buffer, mod, message)
    failed == 0 ? mod[] : error(unsafe_string(message[]))
end

function nvptx_machine(cpu)
    for part in ("TargetInfo", "Target", "TargetMC", "AsmPrinter")
        ccall(llvm("LLVMInitializeNVPTX$part"), Cvoid, ())
    end
    target = ccall(llvm(:LLVMGetTargetFromName), Handle, (Cstring,), "nvptx64")
    ccall(llvm(:LLVMCreateTargetMachine), Handle,
        (Handle, Cstring, Cstring, Cstring, Cint, Cint, Cint),
        target, "nvptx64-nvidia-cuda", cpu, "+ptx80", 2, 0, 0)
end

function legalize!(mod, machine)
    message = ccall(dlsym(libgpupasses, :gpupasses_run), Cstring,
        (Handle, Handle, Cstring, Cstring), mod, machine, "default<O3>", C_NULL)
    message == C_NULL && return
    text = unsafe_string(message)
    ccall(dlsym(libgpupasses, :gpupasses_dispose_message), Cvoid, (Cstring,), message)
    error(text)
end

function ptx_of(mod, machine)
    buffer, message = Ref{Handle}(), Ref{Cstring}()
    failed = ccall(llvm(:LLVMTargetMachineEmitToMemoryBuffer), Cint,
        (Handle, Handle, Cint, Ref{Cstring}, Ref{Handle}), machine, mod, 0, message, buffer)
    failed == 0 || error(unsafe_string(message[]))
    unsafe_string(ccall(llvm(:LLVMGetBufferStart), Ptr{UInt8}, (Handle,), buffer[]),
        ccall(llvm(:LLVMGetBufferSize), Csize_t, (Handle,), buffer[]))
end

mod = parse_ir(ir_of(vector_sine, (Lanes,)) * ir_of(integer_power, (Float64, Int32)))
machine = nvptx_machine("sm_90")
legalize!(mod, machine)
print(ptx_of(mod, machine))
