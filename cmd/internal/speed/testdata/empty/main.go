// Empty is the unit of cost.
package main

func main() {}
