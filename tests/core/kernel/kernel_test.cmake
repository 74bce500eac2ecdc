target_compile_definitions(${target} PRIVATE _DEFAULT_SOURCE)
