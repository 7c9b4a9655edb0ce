#include "backends/reference/kernels.h"
#include "backends/reference/matrix.h"

namespace layerbench::reference {

void forward(const ops::Gather& /*op*/, const OpData& data)
{
    const Index columns = data.shapes[1][1];
    for (Index i = 0; i < std::ssize(data.inputs[0]); ++i) {
        const auto id = static_cast<Index>(data.inputs[0][i]);
        addToEachRow(data.output.subspan(i * columns, columns), data.inputs[1].subspan(id * columns, columns));
    }
}

void backward(const ops::Gather& /*op*/, const OpData& data)
{
    const Index columns = data.shapes[1][1];
    for (Index i = 0; i < std::ssize(data.inputs[0]); ++i) {
        const auto id = static_cast<Index>(data.inputs[0][i]);
        addToEachRow(data.inputGradients[1].subspan(id * columns, columns),
                     data.outputGradient.subspan(i * columns, columns));
    }
}

} // namespace layerbench::reference
