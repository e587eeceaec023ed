# flyover_embed(TARGET FUNCTION FOLDER GLOB...)
# Builds the matching files below FOLDER into TARGET, which can then declare and call
#     const flyover::EmbeddedFiles& FUNCTION();     // in namespace flyover; see core/embedded.h
function(flyover_embed target function folder)
    list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    add_custom_command(OUTPUT ${source} DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        COMMAND ${CMAKE_COMMAND} -Dfunction=${function} -Dfolder=${folder} "-Dfiles=${files}"
            -Dsource=${source} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
        COMMENT "Embedding ${function}" VERBATIM)
    target_sources(${target} PRIVATE ${source})
    set_property(SOURCE ${source} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
    set(entries)
    foreach(file IN LISTS files)
        file(RELATIVE_PATH name ${folder} ${file})
        file(SIZE ${file} size)
        file(READ ${file} bytes HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
        string(APPEND entries "        {\"${name}\", {\"${bytes}\", ${size}}},\n")
    endforeach()
    file(WRITE ${source} "#include \"core/embedded.h\"\nnamespace flyover {\n"
        "const EmbeddedFiles& ${function}() {\n    static const EmbeddedFiles files{\n${entries}    };\n"
        "    return files;\n}\n}\n")
endif()
