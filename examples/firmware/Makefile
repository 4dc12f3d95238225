# Builds $(OUT)/firmware.elf from src/, overlaid with $(OUT)/src/.
OUT ?= build
CC = arm-none-eabi-gcc
CFLAGS = -mcpu=cortex-m3 -mthumb -Os -g -ffreestanding -nostdlib -Wall -Wextra -Werror

# Compiling in a folder of its own, by relative names, gives the same bytes wherever it runs.
define compile
	set -e; work=$$(mktemp -d); trap 'rm -rf "$$work"' EXIT; \
	cp src/* "$$work"; [ ! -d "$(OUT)/src" ] || cp -Rf "$(OUT)/src/." "$$work"; \
	(cd "$$work" && $(CC) $(CFLAGS) -fdebug-prefix-map="$$PWD"=. -T board.ld *.c -lgcc -o firmware.elf);
endef

.PHONY: firmware check

firmware:
	@$(compile) mkdir -p "$(OUT)"; cp "$$work/firmware.elf" "$(OUT)"

check:
	@$(compile) cmp -s "$$work/firmware.elf" "$(OUT)/firmware.elf" || \
	{ echo "firmware.elf is not what the sources give. Run make again."; exit 1; }
