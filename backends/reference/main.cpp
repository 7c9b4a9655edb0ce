#include "backends/reference/reference_service.h"

int main()
{
    layerbench::reference::ReferenceService service;
    return layerbench::serve(service);
}
