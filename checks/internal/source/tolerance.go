package source

import (
	"math"
	"strconv"
	"strings"
)

// toleranceOf returns the difference that an approximate check allows, or 0.
func (l *Language) toleranceOf(code Tokens) float64 {
	tolerance := 0.0
	for i, t := range code {
		if t.Kind != Word && !t.Is("< > <= >=") {
			continue
		}
		arguments := code.inside(i + 1).splitAtCommas()
		name := l.matcherAt(code, i)
		switch {
		case t.Kind != Word:
			tolerance = numberAt(code[i+1:])
		case code.At(i+1).Is("= :") && inList("abs rel delta atol rtol epsilon abstol reltol", name):
			return numberAt(code[i+2:])
		case code.At(i+1).Is("=") && inList("places decimal", name):
			return math.Pow(10, -numberAt(code[i+2:]))
		case name == "becloseto" && len(arguments) > 1:
			return math.Pow(10, -numberAt(arguments[1]))
		case name == "almostequal" && len(arguments) > 2 && arguments[2].At(0).Kind == Number:
			return math.Pow(10, -numberAt(arguments[2]))
		case inList("bewithin closeto indelta inepsilon equalswithdelta", name) && len(arguments) > 0:
			return numberAt(arguments[len(arguments)-1])
		case defaultTolerance(name) > 0:
			tolerance = defaultTolerance(name)
		}
	}
	return tolerance
}

func defaultTolerance(matcher string) float64 {
	switch matcher {
	case "becloseto":
		return 1e-2
	case "approx":
		return 1e-6
	case "almostequal":
		return 1e-7
	}
	return 0
}

// numberAt reads the number that starts some code, or gives 0. The scanner splits 1e-9 at its sign.
func numberAt(code Tokens) float64 {
	text := code.At(0).Text
	if strings.HasSuffix(strings.ToLower(text), "e") {
		text += code.At(1).Text + code.At(2).Text
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0
	}
	return number
}
