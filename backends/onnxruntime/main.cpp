#include "backends/onnxruntime/service.h"

int main(int count, char** arguments)
{
    return layerbench::ort::runService(count > 1 ? arguments[1] : "libonnxruntime.so.1");
}
