package main

import (
	"encoding/xml"

	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
)

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Skipped  int    `xml:"skipped,attr"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name     string     `xml:"name,attr"`
	Class    string     `xml:"classname,attr"`
	Failure  *junitNote `xml:"failure"`
	Skipped  *junitNote `xml:"skipped"`
	Warnings string     `xml:"system-out,omitempty"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Rule    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// asJUnit has a suite for each file.
func (r *caseReport) asJUnit() string {
	report := junitReport{junitCounts: junitCounts{"crd2x", len(r.cases), r.failed, r.skipped}}
	suites, sources := map[string]*junitSuite{}, sourceLines{session: r.session}
	for _, c := range r.cases {
		if suites[c.File] == nil {
			suites[c.File] = &junitSuite{junitCounts: junitCounts{Name: printableLine("%s", c.File)}}
			report.Suites = append(report.Suites, suites[c.File])
		}
		suites[c.File].add(c, &sources)
	}
	text, _ := xml.MarshalIndent(report, "", "  ") // plain data always encodes
	return xml.Header + string(text)
}

func (s *junitSuite) add(c check.Case, sources *sourceLines) {
	result := junitCase{Name: printableLine("%s", c.Name), Class: s.Name}
	for _, finding := range c.Findings {
		if finding.Severity == diag.Warning {
			result.Warnings += findingText(finding, sources)
			continue
		}
		if result.Failure == nil {
			result.Failure = &junitNote{Message: printable(finding.Message), Rule: finding.Rule}
		}
		result.Failure.Text += findingText(finding, sources)
	}
	s.Tests++
	if result.Failure != nil {
		s.Failures++
	} else if c.Skipped != "" {
		s.Skipped++
		result.Skipped = &junitNote{Message: printable(c.Skipped)}
	}
	s.Cases = append(s.Cases, result)
}
