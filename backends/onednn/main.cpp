#include "backends/onednn/backend.h"
#include "backends/runtime/service/graph_service.h"

int main()
{
    return layerbench::runWorker({layerbench::onednn::describe, layerbench::onednn::open});
}
