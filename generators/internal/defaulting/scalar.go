package defaulting

import (
	"encoding/json"
	"fmt"
	"go/types"
	"math/big"
	"strconv"
)

// scalar spells a value of a predeclared type.
func scalar(value json.RawMessage, name string) (string, error) {
	text := string(value)
	switch name {
	case "string":
		if json.Unmarshal(value, &text) != nil {
			return "", mismatch(value, "a string")
		}
		return strconv.Quote(text), nil
	case "bool":
		if text != "true" && text != "false" {
			return "", mismatch(value, "true or false")
		}
		return text, nil
	}
	basic, _ := types.Universe.Lookup(name).Type().(*types.Basic)
	bits := int((&types.StdSizes{WordSize: 8, MaxAlign: 8}).Sizeof(basic)) * 8
	_, err := strconv.ParseFloat(text, bits)
	if err == nil && basic.Info()&types.IsInteger != 0 {
		if number, ok := new(big.Rat).SetString(text); ok { // 1e3 and 1.0 are whole numbers too
			text = number.RatString()
		}
		_, err = strconv.ParseInt(text, 10, bits)
		if basic.Info()&types.IsUnsigned != 0 {
			_, err = strconv.ParseUint(text, 10, bits)
		}
	}
	if err != nil {
		return "", mismatch(value, "a value of "+name)
	}
	return text, nil
}

func mismatch(value json.RawMessage, wanted string) error {
	return fmt.Errorf("%.60s is not %s", string(value), wanted)
}

// quote uses a raw string where it can, so that JSON needs no backslashes.
func quote(text string) string {
	if strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}
