layerbench_optimise_lightly()
add_subdirectory(charts)
add_subdirectory(cli)
