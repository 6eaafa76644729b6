package lint

// Rules lists every rule, in the order of the reference. A new rule is a function that returns it, and a line here.
func Rules() []Rule {
	return append([]Rule{
		versionConversionRule(),
		celMissingHasRule(),
		contradictoryRulesRule(),
		contradictoryKeywordsRule(),
		contradictoryDefaultRule(),
		boundBeyondFormatRule(),
		costRule(),
		kubeVersionRule(),
		clientStatusRule(),
		resourceTypoRule(),
		accidentalVersionRule(),
		integerRangeRule(),
		durationRule(),
		tagTypoRule(),
		ineffectiveTagRule(),
		joinedEnumRule(),
		optionalAndRequiredRule(),
		blockMarkerRule(),
		ineffectiveMarkerRule(),
		generatorTagRule(),
		ignoreCommentRule(),
		int32RangeRule(),
	}, conventionRules()...)
}
