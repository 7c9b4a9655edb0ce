#include "backends/cuda/driver/description.h"
#include "backends/cuda/engine/engine.h"
#include "backends/cuda/self_test/self_test.h"
#include "backends/runtime/service/graph_service.h"

int main(int count, char** arguments)
{
    using namespace layerbench;
    if (count > 1)
        return cuda::runSelfTest({arguments + 1, arguments + count});
    return runWorker({cuda::describe, cuda::openEngine});
}
