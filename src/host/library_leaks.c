/* What libraries never free, for LeakSanitizer: the name and description of a function added to libedit,
 * and D-Bus's message cache under SDL. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void);
__attribute__((visibility("default"))) const char *__lsan_default_options(void);

const char *__lsan_default_suppressions(void) { return "leak:wcsdup\nleak:libdbus-1"; }
const char *__lsan_default_options(void) { return "print_suppressions=0"; }
