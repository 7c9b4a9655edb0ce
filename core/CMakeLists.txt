foreach(folder text graph protocol stats)
    add_subdirectory(${folder})
endforeach()

# None of these is on the clock.
layerbench_optimise_lightly()
foreach(folder onnx catalog check host workers report compare history import planning run remote artifacts gpu_check)
    add_subdirectory(${folder})
endforeach()
