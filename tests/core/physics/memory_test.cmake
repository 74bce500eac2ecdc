target_link_options(${target} PRIVATE LINKER:--wrap=malloc LINKER:--wrap=realloc LINKER:--wrap=free)
