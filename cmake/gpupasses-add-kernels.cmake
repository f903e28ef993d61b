# gpupasses_add_kernels(), which docs/guide/cmake.md describes.

include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.20...3.25)

# Sets GPUPASSES_CLANG. LLVM reads the bitcode of its own version and of older ones.
function(_gpupasses_find_clang)
  get_target_property(major gpupasses::command GPUPASSES_LLVM_MAJOR)
  set(names clang)
  foreach(version RANGE 18 ${major})
    list(PREPEND names clang-${version})
  endforeach()
  list(INSERT names 1 clang)
  find_program(GPUPASSES_CLANG NAMES ${names} DOC "The clang that compiles kernels in C and C++")
  set(advice "kernels in C and C++ need clang 18 to ${major}; install it, or set GPUPASSES_CLANG")
  if(NOT GPUPASSES_CLANG)
    message(FATAL_ERROR "gpupasses: ${advice}")
  endif()
  execute_process(COMMAND "${GPUPASSES_CLANG}" -dumpversion
    OUTPUT_VARIABLE version OUTPUT_STRIP_TRAILING_WHITESPACE)
  string(REGEX MATCH "^[0-9]+" version "${version}")
  if(NOT version OR version LESS 18 OR version GREATER major)
    message(FATAL_ERROR "gpupasses: cannot use ${GPUPASSES_CLANG} (version '${version}'): ${advice}")
  endif()
endfunction()

# Sets `out` to the flags with which clang turns `language` into bitcode for `arch`.
function(_gpupasses_clang_flags out arch language)
  get_target_property(command gpupasses::command IMPORTED_LOCATION)
  execute_process(COMMAND "${command}" flags --arch ${arch} --lang ${language}
    RESULT_VARIABLE status OUTPUT_VARIABLE flags ERROR_VARIABLE error)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "gpupasses flags --arch ${arch} failed: ${error}")
  endif()
  separate_arguments(flags UNIX_COMMAND "${flags}")
  # The command runs the whole pipeline once it has linked the sources. So clang runs no pass,
  # needs no plugin, and may be older than the plugin's LLVM.
  list(FILTER flags EXCLUDE REGEX "^-fpass-plugin=")
  set(${out} ${flags} -c -emit-llvm -Xclang -disable-llvm-passes PARENT_SCOPE)
endfunction()

# Sets `out` to c or c++, or to nothing for a file that the command reads itself.
function(_gpupasses_language_of out source)
  if(source MATCHES "\\.c$")
    set(${out} c PARENT_SCOPE)
  elseif(source MATCHES "\\.(cc|cpp|cxx|c\\+\\+|C)$")
    set(${out} c++ PARENT_SCOPE)
  elseif(source MATCHES "\\.(ll|bc|a|o|rlib)$")
    set(${out} "" PARENT_SCOPE)
  else()
    message(FATAL_ERROR "gpupasses: ${source} is not named like C, C++, LLVM IR or an archive")
  endif()
endfunction()

# Sets `out` to the command's inputs for `arch`, and adds the rules that make them in `folder`.
# It reads the arguments of gpupasses_add_kernels(), which calls it.
function(_gpupasses_add_inputs out arch folder)
  list(TRANSFORM arg_INCLUDE_DIRECTORIES PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" REGEX "^[^/$]")
  # A generator expression may give any number of entries.
  set(includes "$<$<NOT:$<STREQUAL:$<JOIN:${arg_INCLUDE_DIRECTORIES},>,>>:-I$<JOIN:${arg_INCLUDE_DIRECTORIES},;-I>>")
  set(defines "$<$<NOT:$<STREQUAL:$<JOIN:${arg_COMPILE_DEFINITIONS},>,>>:-D$<JOIN:${arg_COMPILE_DEFINITIONS},;-D>>")
  set(inputs)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    _gpupasses_language_of(language "${source}")
    if(NOT language)
      list(APPEND inputs "${source}")
      continue()
    endif()
    if(NOT DEFINED flags_for_${language})
      _gpupasses_find_clang()
      _gpupasses_clang_flags(flags_for_${language} ${arch} ${language})
    endif()
    # Sources in different folders may share a name.
    list(LENGTH inputs index)
    cmake_path(GET source FILENAME name)
    set(bitcode "${folder}/${index}-${name}.bc")
    add_custom_command(OUTPUT "${bitcode}"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
      COMMAND "${GPUPASSES_CLANG}" ${flags_for_${language}} -O${arg_OPT_LEVEL} "${includes}"
        "${defines}" "${arg_COMPILE_OPTIONS}" -MD -MF "${bitcode}.d" "${source}" -o "${bitcode}"
      DEPENDS "${source}"
      DEPFILE "${bitcode}.d"
      COMMENT "Compiling ${name} for ${arch}"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND inputs "${bitcode}")
  endforeach()
  set(${out} ${inputs} PARENT_SCOPE)
endfunction()

function(gpupasses_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "CUBIN" "OPT_LEVEL;OUTPUT_VARIABLE"
    "SOURCES;ARCHITECTURES;PARAMETERS;INCLUDE_DIRECTORIES;COMPILE_DEFINITIONS;COMPILE_OPTIONS;COMMAND_OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "gpupasses_add_kernels: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT arg_SOURCES OR NOT arg_ARCHITECTURES)
    message(FATAL_ERROR "gpupasses_add_kernels: ${target} needs SOURCES and ARCHITECTURES")
  endif()
  if(NOT DEFINED arg_OPT_LEVEL)
    set(arg_OPT_LEVEL 3)
  endif()
  # Given even if empty, so that the build does not depend on GPUPASSES_OPTIONS.
  list(JOIN arg_PARAMETERS "$<SEMICOLON>" parameters)
  list(REMOVE_DUPLICATES arg_ARCHITECTURES)

  set(outputs)
  foreach(arch IN LISTS arg_ARCHITECTURES)
    if(NOT arch MATCHES "^[sS][mM]_")
      set(extension hsaco)
    elseif(arg_CUBIN)
      set(extension cubin)
    else()
      set(extension ptx)
    endif()
    # make takes no colon in a file's name.
    string(REPLACE ":" "_" stem "${target}.${arch}")
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${stem}.${extension}")
    _gpupasses_add_inputs(inputs ${arch} "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${stem}.dir")
    add_custom_command(OUTPUT "${output}"
      COMMAND gpupasses::command compile ${inputs} --arch ${arch} -O${arg_OPT_LEVEL}
        "--options=${parameters}" -o "${output}" ${arg_COMMAND_OPTIONS}
      DEPENDS ${inputs} gpupasses::command
      COMMENT "Building ${stem}.${extension}"
      VERBATIM)
    list(APPEND outputs "${output}")
  endforeach()

  add_custom_target(${target} ALL DEPENDS ${outputs})
  if(DEFINED arg_OUTPUT_VARIABLE)
    set(${arg_OUTPUT_VARIABLE} ${outputs} PARENT_SCOPE)
  endif()
endfunction()

cmake_policy(POP)
