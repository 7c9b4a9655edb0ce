def double_inputs(size=4):
    import numpy

    return numpy.ones(size)


def double(x):
    return x + x
