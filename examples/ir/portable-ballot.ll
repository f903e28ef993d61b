; A ballot for either wave size. On wave64 the dead 32-bit branch crashes the back end.
define i64 @portable_ballot(i1 %vote) convergent {
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  %is_wide = icmp eq i32 %size, 64
  br i1 %is_wide, label %wide, label %narrow
wide:
  %all = call i64 @llvm.amdgcn.ballot.i64(i1 %vote)
  ret i64 %all
narrow:
  %half = call i32 @llvm.amdgcn.ballot.i32(i1 %vote)
  %extended = zext i32 %half to i64
  ret i64 %extended
}

declare i32 @llvm.amdgcn.wavefrontsize()
declare i32 @llvm.amdgcn.ballot.i32(i1)
declare i64 @llvm.amdgcn.ballot.i64(i1)
