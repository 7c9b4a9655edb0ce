layerbench_optimise_lightly()
layerbench_add_library(catalog
    SOURCES
        arguments.cpp batch.cpp case.cpp case_syntax.cpp catalog.cpp keras_layers.cpp keras_model.cpp keras_survey.cpp
        losses.cpp model.cpp model_lowering.cpp networks.cpp parameters.cpp suite.cpp sweep.cpp sweep_range.cpp
        sweep_syntax.cpp training_mode.cpp value.cpp value_json.cpp
        layers/activation.cpp layers/attention.cpp layers/augmentation.cpp layers/composed_activations.cpp
        layers/convolution.cpp layers/core.cpp layers/einsum_dense.cpp layers/merge.cpp layers/normalization.cpp
        layers/pooling.cpp layers/preprocessing.cpp layers/recurrent.cpp layers/regularization.cpp layers/reshaping.cpp
        layers/shared_lowering.cpp layers/tensor_operations.cpp layers/time_distributed.cpp
    PUBLIC layerbench_graph)
