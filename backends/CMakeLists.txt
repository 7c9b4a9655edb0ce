add_subdirectory(runtime)
add_subdirectory(loops)
add_subdirectory(reference)
add_subdirectory(conformance)
add_subdirectory(roofs)
add_subdirectory(python)

# In the order that users see. A folder whose library is missing says so and builds no worker.
set(backends onednn eigen cuda)
foreach(backend IN LISTS backends)
    add_subdirectory(${backend})
endforeach()
set(LAYERBENCH_BACKENDS ${backends} PARENT_SCOPE)
