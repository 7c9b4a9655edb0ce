# What `cmake --install` adds beside the programs, and how CPack packs it.

set(share ${PROJECT_BINARY_DIR}/share)
function(install_generated subject file)
    cmake_path(GET file PARENT_PATH folder)
    file(MAKE_DIRECTORY ${share}/${folder})
    add_custom_command(OUTPUT ${share}/${file} DEPENDS layerbench COMMAND layerbench generate ${subject} > ${share}/${file})
    add_custom_target(generate_${subject} ALL DEPENDS ${share}/${file})
    install(FILES ${share}/${file} DESTINATION share/${folder})
endfunction()
install_generated(man man/man1/layerbench.1)
install_generated(bash bash-completion/completions/layerbench)
install_generated(zsh zsh/site-functions/_layerbench)
install_generated(fish fish/vendor_completions.d/layerbench.fish)

set(root ${PROJECT_SOURCE_DIR})
install(FILES linux/layerbench.desktop DESTINATION share/applications)
install(FILES linux/org.layerbench.LayerBench.metainfo.xml DESTINATION share/metainfo)
install(FILES ${root}/resources/icons/layerbench.svg DESTINATION share/icons/hicolor/scalable/apps)
foreach(folder share/layerbench share/doc/layerbench/resources/schema) # the manual links to the second
    install(FILES ${root}/resources/schema/report.schema.json DESTINATION ${folder})
endforeach()
install(FILES ${root}/README.md ${root}/CHANGELOG.md ${root}/CONTRIBUTING.md ${root}/LICENSE
    DESTINATION share/doc/layerbench)
install(DIRECTORY ${root}/docs ${root}/examples DESTINATION share/doc/layerbench PATTERN __pycache__ EXCLUDE)

if(LAYERBENCH_BUNDLE_TOOLS)
    install(CODE "
        execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"${LAYERBENCH_BUNDLE_TOOLS}/bin/python\"
            \"${CMAKE_CURRENT_SOURCE_DIR}/bundle/bundle.py\" \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\" \"${QT6_INSTALL_PREFIX}\")")
endif()

set(CPACK_GENERATOR TXZ DEB)
set(CPACK_PACKAGE_NAME layerbench)
set(CPACK_PACKAGE_CONTACT "The LayerBench developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "finds the backend that runs neural-network layers fastest")
set(CPACK_PACKAGE_DESCRIPTION "LayerBench times layers and models on oneDNN, Eigen, CUDA, ONNX Runtime,
PyTorch and Keras, checks every result against a reference, and exports charts.")
set(CPACK_PACKAGE_FILE_NAME layerbench-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/cmake/deb.cmake)
set(CPACK_LAYERBENCH_BUNDLED ${LAYERBENCH_BUNDLE_TOOLS})
set(CPACK_STRIP_FILES ON)
set(CPACK_THREADS 0)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
