cmake_minimum_required(VERSION 3.20)
project(gpupasses_example C CXX)

find_package(gpupasses 0.1 REQUIRED)

# Writes hello.sm_75.ptx, hello.sm_90.ptx and hello.gfx90a.hsaco.
gpupasses_add_kernels(hello
  SOURCES ../c/hello.c
  ARCHITECTURES sm_75 sm_90 gfx90a
  OUTPUT_VARIABLE kernels)
install(FILES ${kernels} DESTINATION share/hello)

# A program that calls the C API brings its own LLVM.
find_package(LLVM ${gpupasses_LLVM_MAJOR}.1 CONFIG)
if(LLVM_FOUND)
  add_executable(ballot ../embed-c/ballot.c)
  target_include_directories(ballot PRIVATE ${LLVM_INCLUDE_DIRS})
  target_link_libraries(ballot PRIVATE gpupasses::library LLVM)
endif()
